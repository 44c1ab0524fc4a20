import pytest

from tetris.cli.tables import TableCell, TextTable, print_table

ROWS = [
    {"who": "a claim that is too long to fit", "median pieces": TableCell("95", "80–110"), "met": True},
    {"who": "王", "median pieces": TableCell("≥5,000"), "met": None},
]


@pytest.fixture
def printed(capsys, monkeypatch):
    def lines_of(table, width):
        monkeypatch.setattr("sys.stdout.isatty", lambda: True)
        monkeypatch.setattr("click.echo", print)
        monkeypatch.setattr("click.style", lambda text, **_: text)
        monkeypatch.setenv("COLUMNS", str(width))
        print_table(table)
        return [
            line for line in capsys.readouterr().out.splitlines() if line and "─" not in line and "Title" not in line
        ]

    return lines_of


def test_figures_line_up_whatever_their_intervals_and_the_width_of_a_letter(printed):
    assert printed(TextTable("Title", ROWS), 80)[-2:] == [
        "a claim that is too long to fit      95 (80–110)  yes",
        "王                               ≥5,000",
    ]


def test_a_narrow_terminal_loses_no_word(printed):
    lines = printed(TextTable("Title", ROWS), 40)
    assert max(len(line) for line in lines if "\x1b" not in line) <= 40
    assert {word for line in printed(TextTable("Title", ROWS), 80) for word in line.split()} == {
        *" ".join(lines).split()
    }


def test_a_listing_keeps_each_row_on_one_line_and_the_cursor_in_place(printed):
    rows = [{"player": "Ann\x1b[2J\n", "score": 12345}, {"score": 7, "player": "Bo"}]
    assert printed(TextTable("", rows), 10) == ["player        score", r"Ann\x1b[2J\n  12345", "Bo                7"]
