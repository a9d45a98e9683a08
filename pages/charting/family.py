"""Editing a motif's family, and making one."""

from functools import partial

import streamlit as st

from bhashya.atlas.study import Study
from bhashya.texts.motifs import FAMILIES
from bhashya.texts.motifs.families import LONGEST_WORD, typed_name, typed_words
from pages import session
from pages.charting import address
from pages.charting.address import show
from pages.entrance import visitor
from pages.widgets.text import kept_problem, problem_kept

_submit = partial(visitor.button, "curator", kind=st.form_submit_button)


def section(study: Study) -> None:
    motif, lexicon = study.motif, study.lexicon
    kept_problem()
    this, new = st.columns([3, 2], gap="large")
    with this:
        shipped = FAMILIES[motif.name].words if motif.is_family and motif.name in FAMILIES else None
        show("family", study=study, shipped=shipped, taken=st.session_state.pop("atlas_taken", None))
        if motif.is_family:
            # Keyed by its words, so that the form starts afresh once they have changed.
            key = f"atlas_words_{motif.name}_{hash(motif.words)}"
            with st.form("family", border=False):
                listed = " ".join(sorted(motif.words))
                st.text_area("Its words, in every form that should count", listed, "content", key=key)
                with st.container(horizontal=True):
                    _submit("Save", type="primary", on_click=_save, args=(motif.name, motif.words, key))
                    if (origin := lexicon.origin(motif.name)) != "shipped":
                        label = "Restore the shipped words" if origin == "edited" else "Remove this family"
                        _submit(label, on_click=_restore, args=(motif.name, motif.words))
    with new, st.form("new_family", border=False):
        show("new_family", lexicon=lexicon)
        keys = f"atlas_new_name_{motif.name}", f"atlas_new_words_{motif.name}"
        name, words = ("", "") if motif.is_family else (motif.name[:LONGEST_WORD], " ".join(study.word_counts))
        st.text_input("Its name", name, LONGEST_WORD, keys[0])
        st.text_area("Its words, in any script", words, key=keys[1])
        _submit("Add the family", on_click=_add, args=keys)


@problem_kept()
def _save(name: str, shown: frozenset[str], key: str) -> None:
    """Only what was changed in the form is saved, so an edit made meanwhile in another window stands."""
    families, words = session.home().families, typed_words(st.session_state[key])
    dropped = (shown - words) & families.lexicon().families.get(name, frozenset())
    st.session_state["atlas_taken"] = families.change(name, words - shown, dropped)


@problem_kept()
def _add(name_key: str, words_key: str) -> None:
    name, words = st.session_state[name_key], typed_words(st.session_state[words_key])
    st.session_state["atlas_taken"] = session.home().families.change(name, words)
    address.begin(motif=typed_name(name))


@problem_kept()
def _restore(name: str, words: frozenset[str]) -> None:
    st.session_state["atlas_taken"] = session.home().families.restore(name)
    if name not in FAMILIES:  # its words stay in the address, from which it can be made again
        address.begin(motif=" ".join(sorted(words)))
