import pytest

import d2t_jax

SHOP = """product,region,unitsSold,Revenue (USD),launch_date,in_stock,Weight [kg]
Cedar Candle,North,420,"6,090",2021-09-14,yes,0.4
Linen Apron,South,135,"4,320",2022-03-02,no,0.25
Copper Kettle,North,88,"6,952",2020-11-20,yes,1.6
Đot Notebook,South,960,"6,000",2019-08-05,yes,0.3
Wool Throw,North,104,"1,209,880",2023-01-17,no,2.1
"""
POWER = """year,source,net_generation,share (%)
2001-01-01,Coal,900,90
2002-01-01,Coal,700,70
2001-01-01,Wind,100,10
2002-01-01,Wind,300,30
"""


@pytest.fixture
def csv_file(tmp_path):
    def write(text):
        (path := tmp_path / "table.csv").write_text(text, encoding="utf-8")
        return path

    return write


@pytest.fixture
def read(csv_file):
    return lambda text, **options: d2t_jax.read(csv_file(text), **options)
