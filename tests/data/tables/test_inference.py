"""What a table is taken to mean when it has no schema. All figures are made up."""

import pytest

import d2t_jax as d2t
from d2t_jax.data.tables.grid import joined_selection
from d2t_jax.facts.table_facts import facts_of, series_of

SUPPORTED, CONTRADICTED, UNSUPPORTED = {"supported"}, {"contradicted"}, {"unsupported"}
INDICATOR = (
    '\ufeff"Data Source","World Development Indicators",\r\n\r\n'
    '"Last Updated Date","2026-03-24",\r\n\r\n'
    '"Country Name","Country Code","Indicator Name","Indicator Code","2020","2021",\r\n'
    '"Ardenia","ARD","Forest area (sq. km)","AG.LND.FRST.K2","5120","5098",\r\n'
    '"Belmora","BLM","Forest area (sq. km)","AG.LND.FRST.K2","88400","87950",\r\n'
    '"Corvia","CRV","Forest area (sq. km)","AG.LND.FRST.K2","740","752",\r\n'
)
RATES = """Country,Unemployment rate,Exports
Belgium,5.1 p,410
Bulgaria,4.7,:
Czechia,2.9,220
Spain,11.8 d,390
Malta,:,..
Italy,7.4,600
"""
TRACTS = """NAME,Population,Median household income,Median age
Tract 101,4210,58300,36.2
Tract 102,3875,71250,41.0
Tract 103,12,-666666666,-666666666
Tract 104,5120,44900,31.8
Tract 105,2980,93100,45.5
"""
BANK = """Country Name,Country Code,Year,Tractors
Argentina,ARG,2020,244000
Euro area,EMU,2020,6910000
France,FRA,2020,1130000
High income,HIC,2020,15200000
Iceland,ISL,2020,11400
Kenya,KEN,2020,14100
Sub-Saharan Africa,SSF,2020,231000
World,WLD,2020,27600000
"""
OWID = """iso_code,continent,location,total_cases
OWID_AFR,,Africa,910000
BRA,South America,Brazil,1420000
CAN,North America,Canada,130500
OWID_EUR,,Europe,4300000
JPN,Asia,Japan,64200
PER,South America,Peru,188000
OWID_WRL,,World,15900000
"""
DATABANK = """Country Name,Country Code,Series Name,Series Code,2021 [YR2021]
Ardenia,ARD,"Population, total",SP.POP.TOTL,5100000
Ardenia,ARD,"Inflation, consumer prices (annual %)",FP.CPI.TOTL.ZG,5.2
Belmora,BLM,"Population, total",SP.POP.TOTL,31500000
Belmora,BLM,"Inflation, consumer prices (annual %)",FP.CPI.TOTL.ZG,9.9
Corvia,CRV,"Population, total",SP.POP.TOTL,2050000
Corvia,CRV,"Inflation, consumer prices (annual %)",FP.CPI.TOTL.ZG,-1.7
,,,,
,,,,
Data from database: World Development Indicators,,,,
Last Updated: 06/30/2026,,,,
"""
STOCKS = """date,inventory_units,open_tickets,sales
2024-01-01,50,4,1
2024-02-01,40,7,2
2024-03-01,45,2,4
"""
EPIDEMIC = "date,town,cases,deaths\n" + "".join(
    f"2024-03-{day},{town},{size * day},{day % 3}\n"
    for day in range(10, 20)
    for town, size in (("Alder", 9), ("Birch", 2))
)
CARS = "year,model,cylinders,yield\n1970,Alder,8,30.5\n1970,Birch,8,28.1\n1982,Alder,4,20.2\n"


def test_a_publishers_lines_above_the_header_are_passed_over_and_named(read):
    table = read(INDICATOR)
    assert table.warnings == ["lines 1-3: passed over, as standing above the header."]
    assert table.spoken("2021") == ["5,098 km²", "87,950 km²", "752 km²"]
    own = table.column("2021").schema
    assert (own.name, own.period) == ("forest area in 2021", "2021")


@pytest.mark.parametrize(
    ("above", "below"),
    [
        ("Account,Household\nBalance,120.50\n", ""),
        ("Bridges,2026\n", ""),
        ("# Made by a script, on Monday, at noon, by night\n", ""),
        ("Spans of the county,,\n,,\n", ",,\nSource: the county's survey,,\n"),
        ("", "\nFigures were rounded\n* Provisional\n"),
        ("", "\nSpecial value:\n:,not available\n"),
    ],
)
def test_lines_around_the_table_change_nothing(above, below, read):
    table = read(f"{above}bridge,town,spans\nAlder,Ashwick,3\nLarch,Brindle,5\n{below}")
    assert (table.spoken("bridge"), table.spoken("spans")) == (["Alder", "Larch"], ["3", "5"])
    assert len(table.warnings) == bool(above) + bool(below)


@pytest.mark.parametrize("name", ["Larch", "Legend"])
def test_a_last_row_with_only_a_name_is_no_note(name, read):
    assert read(f"bridge,town,spans\nAlder,Ashwick,3\n{name},,\n").spoken("bridge")[-1] == name


def test_a_title_may_stand_above_a_header_with_a_year(read):
    assert read("Harvests\ncountry,2020\nArdenia,3\nBelmora,4\n").spoken("2020") == ["3", "4"]


def test_x_and_y_are_names(read):
    assert read("axis,length\nX,3\nY,4\n").spoken("axis") == ["X", "Y"]


def test_a_header_may_take_two_rows(read):
    grouped = read(",2020,,2021,\ntown,men,women,men,women\nAlder,1,2,3,4\nBirch,5,6,7,8\n")
    assert grouped.spoken("2021 women") == ["4", "8"]
    with_units = read("bird,mass,wing\n,g,mm\nwren,9,48\nrook,310,305\n")
    assert with_units.spoken("mass (g)") == ["9 g", "310 g"]


def test_marks_are_empty_cells_and_a_flagged_figure_is_its_number(read):
    table = read(RATES)
    assert table.spoken("Unemployment rate") == ["5.1", "4.7", "2.9", "11.8", "", "7.4"]
    assert table.spoken("Exports") == ["410", "", "220", "390", "", "600"]
    assert "column 'Exports': read as a missing value: ':', '..'." in table.warnings
    assert table.verdicts("Italy has the highest unemployment rate.") == CONTRADICTED
    assert table.verdicts("Spain has an unemployment rate of 9.1.") == CONTRADICTED


@pytest.mark.parametrize("cell", ["***", "(X)", "[x]", ": c", "?", "#DIV/0!", "-999", "-99.99"])
def test_other_marks_and_codes(cell, read):
    assert read(f"site,depth\nA,12.5\nB,{cell}\nC,14\n").spoken("depth") == ["12.5", "", "14"]


@pytest.mark.parametrize("cell", ["7*", "7 bu", "7[1]", "7 (e)"])
def test_other_flags(cell, read):
    assert read(f"site,depth\nA,12.5\nB,{cell}\nC,14\n").spoken("depth")[1] == "7"


def test_a_census_code_is_an_empty_cell(read):
    table = read(TRACTS)
    assert [cell.value for cell in table.tables[2].cells] == ["Tract 103", "12"]
    assert table.warnings == [
        "columns 'Median household income', 'Median age': read as a missing value: '-666666666'."
    ]
    assert table.verdicts("Tract 104 has the lowest median household income.") == SUPPORTED


@pytest.mark.parametrize(
    ("header", "cells"),
    [("profit", "5000 -999 300"), ("price", "20 999 35"), ("longitude", "-87.5 -99.9 -120.2")],
)
def test_a_real_figure_of_nines_is_kept(header, cells, read):
    rows = "".join(f"{name},{cell}\n" for name, cell in zip("ABC", cells.split(), strict=True))
    assert all(read(f"shop,{header}\n{rows}").spoken(header))


def test_groups_of_countries_are_left_out_of_extremes_and_totals(read):
    bank, owid = read(BANK), read(OWID)
    assert (bank.totals(), owid.totals(), owid.keys()) == ([2, 4, 7, 8], [1, 4, 7], ["location"])
    assert bank.verdicts("The total number of tractors is 1,399,500.") == SUPPORTED
    with pytest.warns(d2t.InputWarning, match="Left out .* 'Euro area' is a group of places"):
        (claims,) = d2t.check(bank.tables, ["France had the most tractors."])
    assert {claim.verdict for claim in claims} == SUPPORTED


@pytest.mark.parametrize(
    ("text", "totals"),
    [
        ("shop,sales\nAlder,5\nBirch,7\nTotal,12\n", [3]),
        ("shop,sales\nAll shops,12\nAlder,5\nBirch,7\n", [1]),
        ("shop,sales\nAlder,5\nBirch,7\nAverage,6\n", [3]),
        ("shop,sales\nAlder,5\nBirch,7\n,12\n", [3]),
        ("shop,sales\nA,5\nB,7\nEast total,12\nC,1\nD,2\nWest total,3\n", [3, 6]),
        ("town,sex,votes\nA,Men,5\nA,Women,6\nA,Total,11\nB,Men,1\nB,Women,2\nB,Total,3\n", [3, 6]),
        ("state,farms\nUnited States,900\nTexas,240\nOhio,70\nIowa,80\n", [1]),
        ("area,homes\nArdenia,4321\nA,1000\nB,1021\nC,1100\nD,1200\n", [1]),
        ("company,revenue\nAlder,5\nTotal,90\nBirch,7\n", []),
        ("airport,flights\nAlder,5\nWill Rogers World,6\nBirch,7\n", []),
        ("region,revenue\nAmericas,90\nEurope,60\nChina,40\nJapan,20\n", []),
        ("section,readers\nWorld,90\nSport,60\nArts,40\n", []),
        ("house,condition,price\nA,Good,9\nB,Average,6\nC,Average,6\nD,Poor,3\n", []),
    ],
)
def test_rows_that_total_others(text, totals, read):
    assert read(text).totals() == totals


def test_each_measure_of_a_long_table_is_a_series_of_its_own(read):
    table = read(DATABANK)
    assert (len(table.tables), table.totals()) == (6, [])
    assert table.warnings == ["lines 10-11: passed over, as notes under the table."]
    found = [
        (facts.measures[4].name, facts.measures[4].role, facts.name(1), facts.cell(1, 4).text)
        for _, facts in series_of(joined_selection(table.tables))
    ]
    assert found == [
        ("population in 2021", "amount", "Belmora", "31,500,000"),
        ("inflation, consumer prices in 2021", "gauge", "Belmora", "9.9%"),
    ]


def test_amounts_in_several_currencies_have_no_total(read):
    table = read("payee,currency,amount\nAda,EUR,10\nBen,USD,20\nCy,EUR,5\n")
    assert table.verdicts("The total amount is 35.") == UNSUPPORTED
    euros = series_of(joined_selection(table.tables))[0][1]
    assert (len(euros), euros.cell(0, 2).text) == (2, "10 EUR")
    assert "different units" in read("payee,amount\nAda,€10\nBen,$20\n").warnings[0]


def test_letter_case_does_not_split_a_group(read):
    table = read("product,region,units sold\nA1,north,10\nB1,North,20\nC1,NORTH.,6\nD1,South,18\n")
    assert table.spoken("region") == ["North", "North", "North", "South"]
    assert table.verdicts("The North sold 36 units in total.") == SUPPORTED


def test_na_is_a_region_among_regions_and_is_otherwise_named(read):
    assert read("region,sales\nNA,500\nEurope,70\nAsia,90\n").spoken("region")[0] == "NA"
    table = read("bird,sex\nwren,male\nrook,NA\n")
    assert table.warnings == ["column 'sex': read as a missing value: 'NA'."]


def test_points_that_part_thousands(read):
    sure = read("product\tsales\nA\t1.250\nB\t2.500\nC\t750\n")
    assert sure.spoken("sales") == ["1,250", "2,500", "750"]
    assert "taken to part the thousands" in sure.warnings[0]
    unsure = read("product\tsales\nA\t1.253\nB\t750\n")
    assert unsure.column("sales").kind == "text"
    assert "may have decimals or thousands" in unsure.warnings[0]
    assert read("product\tmass\nA\t1.250\nB\t0.750\n").spoken("mass") == ["1.25", "0.75"]


def test_a_first_line_of_names_is_doubted(read):
    assert "line 1: taken for the header" in read("Alice,Paris\nBob,Rome\nCara,Oslo\n").warnings[0]
    assert not read("Name,Town\nBob,Rome\nCara,Oslo\n").warnings


@pytest.mark.parametrize(
    ("text", "roles"),
    [
        (
            "GEOID,town,estimate,moe\n41,Alder,950,12\n17,Birch,870,30\n",
            "identifier name level position",
        ),
        ("film,length_hrs,length_min\nAlder,2,6\nBirch,1,52\n", "name position position"),
        ("film,time_hrs,time_min\nAlder,2,120\nBirch,1,60\n", "name level level"),
        ("fluid,town\n41,Alder\n17,Birch\n", "level name"),
        ("stfp,town\n" + "".join(f"{3 * n + 10},Town {n}\n" for n in range(12)), "identifier name"),
    ],
)
def test_a_column_that_accompanies_another_is_no_measure(text, roles, read):
    assert [own.role for own in read(text).grid.schema.columns] == roles.split()


def test_codes_are_not_quantities(read):
    table = read(
        "customer,zip,store,status_code,phone,room,Pclass,sku\n"
        "Ann,90210,12,200,5551234567,101,1,44012\nBob,10001,7,404,5559876543,204,3,44019\n"
    )
    assert {x.role for x in table.grid.schema.columns[1:]} == {"identifier", "position"}
    assert table.spoken("zip") == ["90210", "10001"]


@pytest.mark.parametrize(
    ("text", "header", "adds_up"),
    [
        (CARS, "cylinders", "unknown"),
        (CARS, "yield", "unknown"),
        (STOCKS, "inventory_units", "within a period"),
        (STOCKS, "open_tickets", "within a period"),
        (STOCKS, "sales", "yes"),
        (BANK, "Tractors", "yes"),
        (TRACTS, "Population", "yes"),
        (TRACTS, "Median age", "no"),
        ("metal,melting point\nTin,232\nLead,327\n", "melting point", "unknown"),
        ("town,rainfall\nAlder,610\nBirch,820\n", "rainfall", "unknown"),
        ("country,emissions\nArdenia,0.4\nBelmora,7.2\n", "emissions", "unknown"),
        ("year,copperprice\n1951,26\n1952,27\n", "copperprice", "unknown"),
        (EPIDEMIC, "cases", "within a period"),
        (EPIDEMIC, "deaths", "yes"),
        ("town,fine dust\nAlder,12\nBirch,9\n", "fine dust", "unknown"),
        ("state,UrbanPop\nArdenia,58\nBelmora,48\n", "UrbanPop", "unknown"),
        ("mass,calf\n" + "".join(f"{50 + n},{n // 2 + 1}\n" for n in range(24)), "calf", "no"),
        ("country,beer servings\nArdenia,245\nBelmora,89\n", "beer servings", "unknown"),
        ("state,arrests\nArdenia,236\nBelmora,94\n", "arrests", "unknown"),
        ("country,goals\nArdenia,23\nBelmora,9\n", "goals", "yes"),
        ("hair,Freq\nred,7\nfair,12\n", "Freq", "yes"),
    ],
)
def test_only_what_surely_adds_up_is_an_amount(text, header, adds_up, read):
    own = read(text).column(header).schema
    assert (own.adds_up, own.role == "amount") == (adds_up, adds_up == "yes")


def test_the_judge_gives_no_total_of_what_does_not_add_up(read):
    assert read(STOCKS).verdicts("The total sales were 7.") == SUPPORTED
    assert read(STOCKS).verdicts("The total number of inventory units was 135.") == UNSUPPORTED
    assert read(TRACTS).verdicts("The total median age is 154.5.") == UNSUPPORTED


@pytest.mark.parametrize(
    ("dates", "grain", "first"),
    [
        ("1854-04-01 1854-05-01 1854-06-01", "month", "April 1854"),
        ("2024-01-31 2024-02-29 2024-03-31", "month", "January 2024"),
        ("2001-01-01 2002-01-01 2003-01-01", "year", "2001"),
        ("2024-01-01 2024-04-01 2024-07-01 2024-10-01", "quarter", "January 2024"),
        ("2024-01-01 2024-01-08 2024-01-15", "week", "January 1, 2024"),
        ("2020-03-01 2020-09-01 2021-05-01", "day", "March 1, 2020"),
        ("01/11/2023 01/12/2023 01/01/2024 01/02/2024", "month", "November 2023"),
        ("44453 44622", "day", "September 14, 2021"),
        ("1960.5 1960.583333 1960.666667 1960.75 1960.833333", "month", "July 1960"),
        ("28/02/24 01/03/24", "day", "February 28, 2024"),
    ],
)
def test_a_date_is_told_by_its_grain(dates, grain, first, read):
    table = read("date,wounds\n" + "".join(f"{date},20\n" for date in dates.split()))
    assert (table.column("date").schema.grain, table.spoken("date")[0]) == (grain, first)


def test_a_month_may_be_named_by_its_first_day_or_by_itself(read):
    table = read(STOCKS)
    assert table.verdicts("In February 2024, sales were 2.") == SUPPORTED
    assert table.verdicts("On February 1, 2024, sales were 2.") == SUPPORTED


@pytest.mark.parametrize(
    ("header", "cells", "spoken"),
    [
        ("votes", "80103 620129 1437", "80,103 620,129 1,437"),
        ("age", "37.0 41.0", "37 41"),
        ("income", "974.5803384 5937.029525999998 6223.367465", "975 5,937 6,223"),
        ("price", "4.5 12", "4.50 12.00"),
        ("ratio", "0.123456789 0.00001234 0.5", "0.1235 0.000012 0.5"),
    ],
)
def test_a_column_has_one_number_format(header, cells, spoken, read):
    rows = "".join(f"Item {at},{cell}\n" for at, cell in enumerate(cells.split()))
    assert read(f"item,{header}\n{rows}").spoken(header) == spoken.split()


def test_a_person_is_called_by_both_names(read):
    table = read("first_name,last_name,age\nAnn,Ash,20\nBob,Beech,87\n")
    assert (table.grid.schema.row_noun, facts_of(table.grid).name(1)) == ("person", "Bob Beech")
    assert table.verdicts("Bob Beech has the highest age.") == SUPPORTED


def test_control_characters_are_removed(read):
    table = read('product,units \x1b[31msold\n"Lamp\x1b]0;TITLE\x07\x1b[2J",5\nDe\x08sk\u202e,7\n')
    assert (table.spoken("product"), table.spoken("units sold")) == (["Lamp", "Desk"], ["5", "7"])
    assert table.warnings == ["control characters: removed from the cells."]


@pytest.mark.parametrize(
    "text",
    [
        "Name,Team,Points\nAnn Lee,Owls,18\nBob Ray,Owls,12\nDi Fox,Badgers,15\nEd,Badgers,11\n",
        "Player,Team,Goals,Assists,Points\nAnn Lee,Owls,2,1,3\nDi Fox,Badgers,1,0,1\n",
        "Player,Team,GP,PTS,REB,AST\nAnn Lee,Owls,20,318,101,55\nDi Fox,Badgers,20,295,99,60\n",
    ],
)
def test_points_alone_make_no_game(text, read):
    assert isinstance(read(text).tables[0], d2t.Table)
