"""The atlas's figures and its concordance."""

from collections.abc import Mapping
from functools import partial

import streamlit as st

from bhashya.atlas import chart, lines, passages
from bhashya.atlas.study import Study
from bhashya.atlas.valences import VALENCES
from bhashya.counting import company
from pages.charting import address
from pages.charting.address import given, show

_WORKS_A_PAGE = 30
_LINES_A_PAGE = 40
_SOURCES = {"scholar": "scholars", "machine": "either machine", "model": "a model", "built-in": "the built-in reader"}


def over_time(study: Study) -> None:
    used = [row for row in study.rows if row.rate.uses]
    part, pages = address.paged(len(used), _WORKS_A_PAGE)
    axis, person = chart.axis_of(study), study.corpus.authors[0].person
    dated = [row for row in used[part] if row.placed.middle]
    lanes, ticks = chart.life(study, person, axis) if axis and person else ([], [])
    show("charged", charged=passages.charged(study))
    show(
        "time",
        study=study,
        axis=axis,
        top=chart.ceiling(study),
        person=person,
        lanes=lanes,
        ticks=ticks,
        dated=[(row, *chart.in_time(study, row, axis)) for row in dated] if axis else [],
        undated=[row for row in used[part] if row not in dated],
        elsewhere=passages.elsewhere(study),
        pages=pages,
    )


def within_works(study: Study) -> None:
    used = [row for row in study.rows if row.rate.uses]
    part, pages = address.paged(len(used), _WORKS_A_PAGE)
    show("strips", study=study, strips=[(row, chart.strip(study, row)) for row in used[part]], pages=pages)


def in_company(study: Study) -> None:
    show("company", study=study, company=company)


def concordance(study: Study) -> None:
    uses = lines.chosen(study, address.sieve())
    filters = {
        "word": ("Word", {word: f"{word} ({number})" for word, number in study.word_counts.items()}),
        "in": ("In", {r.placed.work.id: f"{r.placed.work.label} ({r.rate.uses})" for r in study.rows if r.rate.uses}),
        "valence": ("Valence", {valence: valence for valence in VALENCES}),
        "by": ("According to", _SOURCES),
        "with": ("Near", {each.word: f"{each.word} ({each.lines})" for each in study.companions}),
        "sort": ("Order", lines.ORDERS),
    }
    *columns, last = st.columns([3, 4, 3.5, 3.5, 3, 4.3, 1.7], vertical_alignment="bottom")
    for column, (name, (label, options)) in zip(columns, filters.items(), strict=True):
        with column:
            _filter(name, label, options)
    last.download_button(
        "CSV",
        partial(lines.as_csv, study, uses),
        "concordance.csv",
        "text/csv",
        help=f"Every line chosen, up to {lines.MOST_IN_A_FILE:,}.",
        key="csv",
        on_click="ignore",
        disabled=not 0 < len(uses) <= lines.MOST_IN_A_FILE,
        width="stretch",
    )
    part, pages = address.paged(len(uses), _LINES_A_PAGE)
    show(
        "lines",
        parted=partial(lines.parted, companion=given("with")),
        lines=lines.lines(study, uses[part]),
        pages=pages,
    )


def _filter(name: str, label: str, options: Mapping[str, str]) -> None:
    key, now = f"atlas_{name}", given(name)
    st.session_state[key] = now or None
    st.selectbox(
        label,
        dict.fromkeys([*options, *filter(None, [now])]),
        index=None,
        format_func=lambda option: options.get(option, option),
        key=key,
        placeholder="by work" if name == "sort" else "Any",
        accept_new_options=name == "with",
        on_change=lambda: address.change(**{name: st.session_state[key]}),
    )
