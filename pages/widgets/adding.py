"""The ways to add a text."""

from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from bhashya.errors import BhashyaError, InputError
from bhashya.records.texts import SAMPLE_LABEL, Book, Work
from bhashya.texts import intake
from bhashya.texts.catalogue import Listing, catalogue, fetch
from bhashya.texts.details import LONGEST_NAME, Details
from bhashya.texts.files import book_from_bytes
from bhashya.texts.folders import why_skipped
from bhashya.texts.sample import sample_books
from pages import session
from pages.entrance import visitor
from pages.widgets import exporting
from pages.widgets.text import draw, errors_shown, notice

_KINDS = "plain text, Markdown, HTML, TEI, EPUB, Word or PDF"


def fetch_button(label: str, listings: list[Listing], primary: bool = False) -> None:
    if not visitor.button("curator", label, type="primary" if primary else "secondary"):
        return
    try:
        with st.spinner("Fetching from Project Gutenberg…"):
            books = [fetch(listing, session.settings().gutenberg_mirror) for listing in listings]
    except BhashyaError as error:
        notice(f"{error} You can still upload a file, paste a text, or use the sample.", problem=True)
        return
    _added([_add(book, listing.title) for book, listing in zip(books, listings, strict=True)])


def sample_button() -> None:
    if visitor.button("curator", "Use the sample", help=f"Eight of Tagore's songs: a {SAMPLE_LABEL}."):
        _added([_add(book, book.title) for book in sample_books()])


def ways_to_add() -> None:
    if not visitor.may("curator"):
        notice("To add a text, ask a curator.")
        return
    upload, paste, listed, bundle = st.container(key="ways").tabs(
        ["Upload files", "Paste a text", "Fetch a book", "Open a bundle"]
    )
    with bundle, errors_shown():
        exporting.bundle_import()
    with upload, errors_shown():
        _upload()
    with paste, st.form("paste", border=False), errors_shown():
        _paste()
    with listed:
        listing = st.selectbox("From Project Gutenberg", catalogue(), format_func=lambda listing: listing.title)
        fetch_button("Fetch it", [listing])


def what_was_added() -> list[Work]:
    """Says, once, what the last action added and what it left out."""
    added: list[intake.Added] = st.session_state.pop("added", [])
    failed, skipped = st.session_state.pop("left_out", ([], []))
    draw("library_added", added=added, failed=failed, skipped=skipped)
    return [each.work for each in added]


def _paste() -> None:
    text = st.text_area("The text", height=220)
    st.caption("For several poems, give each title a line of its own, with two blank lines above it and one below.")
    details = _details()
    with st.container(horizontal=True):
        previewing = st.form_submit_button("Preview the text", type="primary")
        adding = st.form_submit_button("Add the text")
    if not (previewing or adding):
        return
    library, book = session.library_to_change(), book_from_bytes(text.encode(errors="replace"), "The pasted text")
    first_words = text.lstrip().partition("\n")[0].split(maxsplit=6)[:6]
    found = intake.recognise(library, book, " ".join(first_words), details)
    if previewing:
        preview = intake.hold(library, found, "the pasted text")
        st.switch_page(st.session_state["pages"]["library"], query_params={"preview": preview})
    _added([intake.add(library, found)])


def _upload() -> None:
    state, library = st.session_state, session.library_to_change()
    turn = state.get("uploads", 0)  # a new key empties the uploaders
    files = st.file_uploader(f"Books, stories or poems: {_KINDS}", accept_multiple_files=True, key=f"files_{turn}")
    folder = st.file_uploader("Or a whole folder", accept_multiple_files="directory", key=f"folder_{turn}")
    number = len(files) + len(folder)
    author = st.text_input("Author", placeholder="If the files give none", max_chars=LONGEST_NAME, key=f"by_{turn}")
    with st.container(horizontal=True):
        previewing = st.button("Preview", type="primary")
        adding = st.button("Add the files" if number > 1 else "Add the file", key="add_files")
    if not (previewing or adding):
        return
    if not number:
        raise InputError("Choose a file first.")
    added, opened = [], []
    for name, found in _read(files, folder, author):
        if adding:
            added.append(intake.add(library, found))
        else:
            opened.append(intake.hold(library, found, name))
    if not (added or opened):
        what_was_added()
        return
    state.update(added=added, uploads=turn + 1)
    if opened:
        st.switch_page(state["pages"]["library"], query_params={"preview": opened[0]} if len(opened) == 1 else {})
    st.rerun()


def _read(
    files: Sequence[UploadedFile], folder: Sequence[UploadedFile], author: str
) -> Iterator[tuple[str, intake.Found]]:
    """One bad file does not stop the others."""
    failed, skipped = list[str](), list[tuple[str, str]]()
    st.session_state["left_out"] = failed, skipped
    every, bar = [*files, *folder], st.progress(0.0, "Reading…")
    for done, file in enumerate(every):
        bar.progress(done / len(every), f"Reading file {done + 1} of {len(every)}…")
        path = PurePosixPath(file.name)
        # The first part is the chosen folder, which is wanted even if it is hidden.
        if done >= len(files) and (why := why_skipped(PurePosixPath(*path.parts[1:] or path.parts))):
            skipped.append((file.name, why))
            continue
        try:
            book = book_from_bytes(file.getvalue(), path.name)
            yield file.name, intake.credited(intake.recognise(session.home().library, book, path.stem), author)
        except InputError as error:
            failed.append(intake.blamed(file.name, error))
    bar.empty()


def _details() -> Details:
    title, author, year = st.columns(3)
    return Details.given(
        title=title.text_input("Title", key="paste_title", placeholder="If the text gives none"),
        author=author.text_input("Author", key="paste_author", placeholder="If the text gives none"),
        published=year.number_input("First published", 1, 9999, None, key="paste_year", placeholder="Year, if known"),
    )


def _add(book: Book, name: str) -> intake.Added:
    library = session.library_to_change()
    return intake.add(library, intake.recognise(library, book, name))


def _added(added: list[intake.Added]) -> None:
    st.session_state["added"] = added
    st.rerun()
