from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bhashya.records.dates import in_words, period
from bhashya.records.written_dates import DateError, edtf, order_of

WRITTEN = {
    "1905": "1905 | 1905.0 | ১৯০৫ | in 1905 | [1905] | 1905 CE",
    "1907~": "c. 1907 | c.1907 | ca 1907 | Circa 1907 | about 1907 | ~1907 | 1907~",
    "1907?": "1907? | [1907?]",
    "1905/1907": "1905–07 | 1905–7 | 1905-1907 | 1905 - 1907 | 1905 - 07 | from 1905 to 1907 | 1905/1907 | ১৯০৫–০৭",
    "1905~/1907": "c. 1905–07",
    "1914/1918": "1914-18 | 1914/18",
    "1890/1899": "1890s | the 1890's",
    "1905-10": "Oct 1905 | October, 1905 | Oct. 1905 | 1905-10 | 10/1905 | Oct-1905 | অক্টোবর ১৯০৫",
    "1905-10-16": "16 October 1905 | 16th of Oct. 1905 | Monday, October 16, 1905 | 16-Oct-1905 | 16/10/1905"
    " | 10/16/1905 0:00 | 16.10.1905 | 1905/10/16 | 1905-10-16T00:00:00Z | 1905-10-16 09:30:00+05:30",
    "1892-06/1892-07": "June–July 1892 | 1892-06/1892-07",
    "1905-10-16/1905-10-20": "16–20 October 1905 | 16 Oct to 20 Oct 1905 | 1905-10-16/1905-10-20",
    "0868": "0868 | 868 CE",
    None: " | n.d. | Unknown",
}
REFUSED = {
    "day or the month first": "01/02/1905",
    "four digits": "Oct-05 | 16/10/05 | 190",
    "month or a stretch": "1905/06",
    "not in the calendar": "31 February 1905 | 1905-13-45 | 0000",
    "ends before": "1907–1905 | 1907–05",
    "number for a day": "2116",
    "not a date": "last spring | 44 BC | 1900s | 28 Chaitra 1316 | before 1905 | 1905, 1907",
}


def test_dates_are_read_as_people_write_them():
    cases = {text: date for date, texts in WRITTEN.items() for text in texts.split(" | ")}
    assert {text: edtf(text) for text in cases} == cases


@pytest.mark.parametrize(("cause", "text"), [(c, t) for c, texts in REFUSED.items() for t in texts.split(" | ")])
def test_a_doubtful_date_is_refused_with_its_cause(cause, text):
    with pytest.raises(DateError, match=cause):
        edtf(text)


def test_other_dates_settle_the_order_unless_they_disagree():
    assert edtf("01/02/1905", order_of(["16/10/1905"])) == "1905-02-01"
    assert edtf("01/02/1905", order_of(["10/16/1905"])) == "1905-01-02"
    assert order_of(["16/10/1905", "10/16/1905"]) is None


@given(st.lists(st.dates().filter(lambda day: 1000 <= day.year <= 2100), min_size=1, max_size=2), st.data())
def test_a_date_is_read_back_from_its_code_and_from_its_words(days, data):
    points = [
        str(day)[: data.draw(st.sampled_from([4, 7, 10]))] + "~" * data.draw(st.booleans()) for day in sorted(days)
    ]
    date = "/".join(points)
    assert edtf(date) == edtf(in_words(date)) == date


@given(st.lists(st.sampled_from([*"-–/ .~?0²", "1905", "07", "31", "Oct", "c.", " to "]), max_size=7).map("".join))
def test_any_text_gives_a_real_date_or_a_message(text):
    with suppress(DateError):
        assert (date := edtf(text)) is None or period(date)
