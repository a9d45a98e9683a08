"""Questions to begin with, made from what the library and the graph hold."""

from collections import Counter

from bhashya.home import Home
from bhashya.knowledge import templates
from bhashya.knowledge.names import named

_AUTHORS = 2
_FACTS_READ = 300
_FACTUAL = 2
# By a relation, and whether the author is its subject.
_ASKING = {
    ("FOUNDED", True): "Who founded {other}, and when?",
    ("INFLUENCED", False): "What influenced {author}?",
    ("FRIEND_OF", True): "How did {author} know {other}?",
    ("WROTE", True): "Who wrote {other}?",
    ("BORN", True): "When was {author} born?",
}


def examples(home: Home) -> list[str]:
    works = home.library.works()
    authors = Counter(work.author for work in works if work.author)
    longest = sorted(works, key=lambda work: (-authors[work.author or ""], -work.units))
    found = [f"Which motifs recur in {work.title}?" for work in longest[:1] if work.units > 1]
    for author, books in authors.most_common(_AUTHORS):
        found += [f"Which motifs recur across the works of {author}?"] * (books > 1) + _about(home, author)
    return list(dict.fromkeys(found))


def _about(home: Home, author: str) -> list[str]:
    graph = home.graph
    if not (entity := next(iter(named(graph, author)), None)):
        return []
    facts = graph.facts(templates.up_to_year(entity.id, None, _FACTS_READ))
    first = {(fact.relation, fact.subject == entity.id): fact for fact in reversed(facts) if not fact.fiction}
    asked = []
    for key, wording in _ASKING.items():
        others = graph.entities(set(first[key].ends) - {entity.id}) if key in first else []
        if key in first and (others or "{other}" not in wording):
            asked.append(wording.format(author=entity.name, other=others[0].name if others else ""))
    return asked[:_FACTUAL]
