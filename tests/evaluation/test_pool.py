import json

import pytest

from bhashya.errors import InputError
from bhashya.evaluation.pool import Labels, Question, pooled, read_questions
from bhashya.settings import Settings

ROW = {
    "_id": "a",
    "question": "Who kept bees?",
    "answer": "Moké",
    "type": "bridge",
    "supporting_facts": [["Moké", 0], ["Moké", 1]],
    "context": [["Moké", ["He kept bees.", " They swarmed."]], ["Twin", ["He kept bees. They swarmed."]]],
}


def saved(tmp_path, rows, encoding="utf-8"):
    (path := tmp_path / "rows.json").write_text(json.dumps(rows, ensure_ascii=False), encoding)
    return path


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_question_is_kept_apart_from_its_labels(tmp_path, encoding):
    [row] = read_questions(saved(tmp_path, [ROW], encoding))
    assert (row.question, row.labels) == (Question("a", "Who kept bees?"), Labels("Moké", "bridge", ("Moké",)))


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ([], "holds no questions"),
        (ROW, "one JSON list"),
        ([ROW, 3], "question 2 is not a JSON object"),
        ([{"_id": "a", "context": []}], "question 1 has no 'question'"),
        ([ROW | {"context": ["Moké"]}], "the 'context' of question 1"),
        ([ROW, ROW], "more than one question with the _id 'a'"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, rows, cause):
    with pytest.raises(InputError, match=cause):
        read_questions(saved(tmp_path, rows))


def test_each_title_is_one_work_in_a_home_that_goes_away(tmp_path, home):
    with pooled(read_questions(saved(tmp_path, [ROW, ROW | {"_id": "b"}])), Settings(home=home)) as (pool, settings):
        assert [work.title for work in pool.library.works()] == ["Moké", "Twin"]
        assert pool.graph.store.entities_after("", 1) == []
    assert not settings.home.exists()
    assert not home.exists()
