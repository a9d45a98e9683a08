"""The Quotations page: an essay, and beside it the check of each of its quotations."""

import streamlit as st

from bhashya.essays import showing
from bhashya.essays.checking import APPARATUS, PROVES, STANDS, Report, check_essay
from bhashya.essays.essay import Essay
from bhashya.export.formats import DOCUMENTS, write
from bhashya.reading.wording import quote
from pages import session
from pages.widgets.exporting import downloads
from pages.widgets.indexing import ready_index
from pages.widgets.text import draw, kept_problem, problem_kept

_ESSAY, _PASTED = "quotations_essay", "quotations_pasted"
_MOST_STRAYS = 50


def page() -> None:
    st.title("Check my quotations", anchor=False)
    home = session.home()
    if not home.library.works():
        draw("quotations_invitation", has_works=False, proves=PROVES)
        return
    saved = session.drafts().get(_ESSAY, None)
    with st.container():
        _ask(has_essay=bool(saved))
    if saved:
        _show(_report(Essay.model_validate(saved)))


def _ask(has_essay: bool) -> None:
    if _PASTED not in st.session_state:
        st.session_state[_PASTED] = session.drafts().get(_PASTED, "")
    kept_problem()
    if not has_essay:
        draw("quotations_invitation", has_works=True, proves=PROVES)
    # A new key closes it once an essay is checked, and empties the uploader for the next version of the file.
    turn = st.session_state.get("essays_checked", 0)
    with st.expander("Check a corrected version, or another essay", key=f"ask_{turn}") if has_essay else st.container():
        paste, upload = st.columns([3, 2], gap="large")
        with paste:
            st.text_area("Paste your essay", height=260, key=_PASTED, on_change=_keep_pasted)
            st.button("Check the quotations", type="primary", on_click=_take_pasted)
        with upload:
            key = f"essay_file_{turn}"
            st.file_uploader("Or upload it: Word, Markdown or text", key=key, on_change=_take_file, args=(key,))
            if has_essay:
                st.button("Forget this essay", on_click=_forget)


def _keep_pasted() -> None:
    session.drafts().put(_PASTED, st.session_state[_PASTED])


@problem_kept()
def _take_pasted() -> None:
    from bhashya.essays.files import essay_from_text

    _take(essay_from_text(st.session_state[_PASTED], "The pasted essay"))


@problem_kept()
def _take_file(key: str) -> None:
    from bhashya.essays.files import essay_from_bytes

    if file := st.session_state[key]:
        _take(essay_from_bytes(file.getvalue(), file.name))


def _take(essay: Essay) -> None:
    session.drafts().put(_ESSAY, essay.model_dump())
    st.session_state["essays_checked"] = st.session_state.get("essays_checked", 0) + 1


def _forget() -> None:
    session.drafts().put(_ESSAY, None)
    st.session_state[_PASTED] = ""
    _keep_pasted()


def _report(essay: Essay) -> Report:
    """Checked again only when the essay, the library or the graph's titles may have changed."""
    home = session.home()
    state = essay, list(ready_index().works.values()), home.graph.version
    with st.empty():
        if st.session_state.get("report_of") != state:

            def progress(done: int, total: int) -> None:
                if done % 10 == 0:
                    st.progress(done / total, f"Checking quotation {done + 1} of {total}…")

            st.session_state.update(report=check_essay(home, essay, progress), report_of=state)
            st.empty()
    report: Report = st.session_state["report"]
    return report


def _show(report: Report) -> None:
    summary, taking = st.columns([5, 3], gap="large", vertical_alignment="bottom")
    with summary:
        draw("quotations_summary", report=report, proves=PROVES)
    with taking, st.container(gap="xxsmall"):
        st.caption("Download the report")
        title = f"Quotations in {report.name}"
        downloads("report", title, DOCUMENTS, lambda name: write(showing.as_document(report), name))
    words = {"STANDS": STANDS, "APPARATUS": APPARATUS, "quote": quote}
    draw("quotations", "stretch", report=report, essay=showing.marked(report), most_strays=_MOST_STRAYS, **words)
