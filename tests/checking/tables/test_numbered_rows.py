import pytest

from tests.checking.tables.conftest import contradicted, verdicts

ORDERS = "order_id,items,weight\n1042,3,12.5\n1043,5,7.5\n2011,2,9.5\n"
INVOICES = "invoice_no,client,amount\n7001,Lund Ltd,1250.5\n7002,Quill Ltd,980\n7003,Ash Co,45\n"
MONTHS = "year,month,visitors\n2002,7,40\n2002,8,52\n2003,7,9\n2003,8,7\n"


@pytest.mark.parametrize(
    ("table", "text"),
    [
        (ORDERS, "Order 1043 has 5 items."),
        (ORDERS, "Order 2011 has a weight of 9.5."),
        (INVOICES, "Invoice 7002 has an amount of 980."),
        (
            MONTHS.replace(",7,", ",Jul,").replace(",8,", ",Aug,"),
            "In July 2003, there were 9 visitors.",
        ),
        (MONTHS, "In July 2003, there were 9 visitors."),
    ],
)
def test_a_number_can_name_a_row(table, text):
    assert verdicts(table, text) == {"supported"}


def test_another_rows_figure_is_contradicted():
    assert contradicted(ORDERS, "Order 1043 has 3 items.") == [("3", "5")]
    assert contradicted(MONTHS, "In July 2003, the visitors were 40.") == [("40", "9")]


def test_a_number_names_its_row_even_if_another_column_does_too():
    in_euros = INVOICES.replace("amount", "amount (EUR)")
    found = contradicted(in_euros, "Invoice 7002 has an amount of 990 EUR.")
    assert found == [("990 EUR", "980.00 EUR")]
    assert "supported" not in verdicts(INVOICES, "Invoice 7002 has an amount of 990.")


def test_a_number_that_no_row_has_is_not_supported():
    assert "supported" not in verdicts(ORDERS, "Order 1044 has 5 items.")
