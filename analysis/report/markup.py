"""A table as LaTeX or as Markdown. Whatever its cells hold stays text."""

import re

from tetris.cli.tables import TextTable

LATEX_MARK, MARKDOWN_MARK = "% Made by Adaptive Tetris", "<!-- Made by Adaptive Tetris -->"
_ROWS_ON_A_PAGE, _LONGEST_UNWRAPPED = 30, 48

_LATEX = str.maketrans(
    {mark: rf"\{mark}" for mark in "&%$#_{}"}
    | {mark: f"{{{mark}}}" for mark in "[]*"}  # After a row's end, these would be read as its options.
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "|": r"\textbar{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "`": r"\textasciigrave{}", '"': r"\texttt{\char34}"}
    | {"−": "$-$", "≥": r"$\geq$", "≤": r"$\leq$", "×": r"$\times$", "χ": r"$\chi$", "²": "$^2$"}
)
_LIGATURE = re.compile(r"([-',])(?=\1)")
_MARKDOWN = re.compile(r"[\\`*_\[\]<>|&~$#@^]|(?<=\w):(?=//)|(?<=www)\.")


def as_latex(table: TextTable) -> str:
    """A float that shrinks to fit the line, or for a long table one that runs over pages."""
    names, rows = table.text_headings(), [{name: str(cell) for name, cell in row.items()} for row in table.cells()]
    wrapped = [name for name in names if any(len(row[name]) > _LONGEST_UNWRAPPED for row in rows)]
    paragraph = rf"p{{{0.5 / max(len(wrapped), 1):.2f}\linewidth}}"
    columns = "".join(paragraph if name in wrapped else "l" if name in names else "r" for name in table.headings)
    head, *body = (" & ".join(map(_latex, row)) + r" \\" for row in [table.headings, *map(dict.values, rows)])
    caption, notes = rf"\caption{{{_latex(table.title)}}}", [rf"{{\footnotesize {_latex(n)}\par}}" for n in table.notes]
    if len(rows) > _ROWS_ON_A_PAGE or (wrapped and len(rows) > _ROWS_ON_A_PAGE / 4):
        lines = [rf"\begin{{longtable}}{{{columns}}}", caption + r" \\", r"\toprule", head, r"\midrule", r"\endhead"]
        lines += [*body, r"\bottomrule", r"\end{longtable}", *notes]
    else:
        lines = [r"\begin{table}", caption, r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%"]
        lines += [rf"\begin{{tabular}}{{{columns}}}", r"\toprule", head, r"\midrule", *body, r"\bottomrule"]
        lines += [r"\end{tabular}}\par\smallskip", *notes, r"\end{table}"]
    return "\n".join([rf"{LATEX_MARK}. It needs \usepackage{{booktabs,graphicx,longtable}}.", *lines, ""])


def as_markdown(table: TextTable) -> str:
    names = table.text_headings()
    rows = [table.headings, *([str(cell) for cell in row.values()] for row in table.cells())]
    head, *body = ("| " + " | ".join(map(_markdown, row)) + " |" for row in rows)
    rule = "|" + "|".join("---" if name in names else "---:" for name in table.headings) + "|"
    blocks = [MARKDOWN_MARK, f"**{_markdown(table.title)}**", "\n".join([head, rule, *body])]
    return "\n\n".join([*blocks, *map(_markdown, table.notes)]) + "\n"


def _one_line(text: str) -> str:
    return "".join(mark if mark.isprintable() else " " for mark in text)


def _latex(text: str) -> str:
    return _LIGATURE.sub(r"\1{}", _one_line(text).translate(_LATEX))


def _markdown(text: str) -> str:
    return _MARKDOWN.sub(r"\\\g<0>", _one_line(text))
