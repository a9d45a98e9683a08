"""The Atlas page: a motif followed through a life's work."""

from collections import Counter

import streamlit as st

from bhashya.atlas.passages import passage
from bhashya.atlas.study import Atlas, Study
from bhashya.atlas.surveyed import address_of
from bhashya.figures.shelf import titles_of
from bhashya.home import Home
from bhashya.records.texts import Work
from pages import session
from pages.charting import address, family, views
from pages.charting.address import given, show
from pages.widgets.text import notice

_VIEWS = {
    "": ("Over time", views.over_time),
    "works": ("Within each work", views.within_works),
    "company": ("Its company", views.in_company),
    "lines": ("Concordance", views.concordance),
    "family": ("Its words", family.section),
}
_INVITED = 36


def page() -> None:
    atlas = _atlas(id(session.home()), session.home())
    works = [work for work in session.home().library.works() if work.units]
    if not works:
        show("empty")
        return
    authors = Counter(placed.author for placed in atlas.dater.placed(works) if placed.work.author)
    if not st.query_params:
        # Coming back from another page, it is what was shown last.
        chief = {"author": authors.most_common(1)[0][0]} if authors else {}
        st.query_params.from_dict(st.session_state.get("atlas", chief))
    if given("survey"):
        st.query_params.from_dict(address_of(atlas, session.reading(given("survey")), given("theme")))
    _chooser(atlas, works, list(authors))
    chosen = atlas.works(given("author"), given("work").split())
    bar = st.empty()

    def progress(done: int, total: int) -> None:
        bar.progress(done / total, f"Indexing work {done + 1} of {total}. Each is indexed only once.")

    if not given("motif"):
        found = atlas.commonest(chosen, _INVITED, progress)
        bar.empty()
        show("invitation", found=found)
        return
    study = atlas.study(given("motif"), chosen, progress, any_sense=given("senses") == "all")
    bar.empty()
    st.session_state["atlas"] = st.query_params.to_dict()
    _draw(study)


@st.cache_resource(show_spinner=False, max_entries=2)
def _atlas(key: int, _home: Home) -> Atlas:
    return Atlas(_home)


def _draw(study: Study) -> None:
    view = given("view") if given("view") in _VIEWS else ""
    show("title", study=study, views={name: label for name, (label, _) in _VIEWS.items()}, current=view)
    with st.container():
        if study.rate.uses or view == "family":
            _VIEWS[view][1](study)
        else:
            show("unused", study=study)
    if (use := study.use_of(given("use"))) is not None:
        show("passage", passage=passage(study, use))
    elif given("use"):
        notice("The passage in the address is not among these uses.", problem=True)


def _chooser(atlas: Atlas, works: list[Work], authors: list[str]) -> None:
    state, motif, author = st.session_state, given("motif"), given("author")
    titles = titles_of(works)
    labels = {
        placed.work.id: titles[placed.work.id]
        for placed in atlas.dater.placed(works)
        if author not in authors or placed.author == author
    }
    picked = given("work").split()
    state.update(atlas_motif=motif or None, atlas_author=author or None, atlas_works=picked)
    columns = st.columns([3, 3, 5])
    columns[0].selectbox(
        "Motif",
        dict.fromkeys([*sorted(atlas.home.families.lexicon().families), *filter(None, [motif])]),
        index=None,
        key="atlas_motif",
        placeholder="Choose one, or type any word",
        accept_new_options=True,
        filter_mode="prefix",
        on_change=lambda: address.begin(motif=state["atlas_motif"], senses=None),
    )
    columns[1].selectbox(
        "Author",
        dict.fromkeys([*sorted(authors), *filter(None, [author])]),
        index=None,
        key="atlas_author",
        placeholder="Everyone in the library",
        on_change=lambda: address.begin(author=state["atlas_author"], work=None),
    )
    columns[2].multiselect(
        "Works",
        dict.fromkeys([*labels, *picked]),
        format_func=lambda work: labels.get(work, work),
        key="atlas_works",
        placeholder="All",
        wrap=True,
        on_change=lambda: address.begin(work=" ".join(state["atlas_works"])),
    )
