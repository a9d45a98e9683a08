from hypothesis import given, settings
from hypothesis import strategies as st

from bhashya.research.passages import WINDOW, best_of, windows
from bhashya.texts.segments import segments

SENTENCE = st.integers(1, 90).map(lambda words: "Rain " + "falls " * words + "here.")
TEXT = st.lists(st.tuples(SENTENCE, st.sampled_from([" ", "\n\n"])), min_size=1, max_size=25).map(
    lambda parts: "".join(map("".join, parts)).strip()
)


@settings(max_examples=40)
@given(TEXT, st.booleans())
def test_windows_hold_whole_segments_and_leave_none_out(text, overlap):
    found, parts = windows(text, 0, len(text), overlap), segments(text)
    assert all(end - start <= WINDOW for start, end in found)
    assert {start for start, _ in found} <= {part.start for part in parts}
    assert {end for _, end in found} <= {part.end for part in parts}
    times = {sum(start <= part.start and part.end <= end for start, end in found) for part in parts}
    assert 0 not in times if overlap else times == {1}


def test_the_window_that_bears_on_the_query_is_chosen():
    text = "The rain falls on the plain again. " * 60 + "A heron stood in the reeds. " + "The rain falls. " * 80
    start, end = best_of("Where was the heron?", text, windows(text, 0, len(text), overlap=True))
    assert "heron" in text[start:end]
