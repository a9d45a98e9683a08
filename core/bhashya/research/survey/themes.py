"""Chooses a survey's themes."""

from collections.abc import Collection

import numpy as np

from bhashya.counting.census import Census
from bhashya.home import Home
from bhashya.reading.wording import listed
from bhashya.records.reading import Observation
from bhashya.records.research import Themes
from bhashya.texts.motifs import weight_of


def themes_of(home: Home, question: str, within: Collection[str]) -> Themes | None:
    census = Census(home)
    works = [w for w in home.library.works() if w.units and (w.id in within if within else not w.sample)]
    if not (works := [w for w in works if within or any(n in question for n in (w.author or "").split())]):
        return None
    corpus, families, themes = census.corpus(works), home.families.lexicon().families, []
    found = {name: corpus.uses(words)[0] for name, words in families.items() if weight_of(name) == 3}
    for name in sorted(found, key=lambda name: -len(np.unique(found[name].units)))[:8]:
        uses, excerpts = found[name], []
        for at in np.unique(corpus.work_of[uses.units], return_index=True)[1][:3]:
            unit, start = uses.units[at], int(uses.starts[at])
            cutter = census.cutter(corpus.works[corpus.work_of[unit]].work, corpus.section_of(unit))
            excerpts += [cutter.cut(s.start, s.end) for s in cutter.segments if s.start <= start < s.end]
        reading = f"The {name} motif is in {len(np.unique(uses.units))} of {np.count_nonzero(corpus.counted)} texts."
        if excerpts:
            ids = {"id": Observation.id_for(f"theme:{name}", excerpts), "family": f"theme:{name}", "by": "code"}
            themes.append(Observation(kind="theme", motif=name, reading=reading, excerpts=tuple(excerpts), **ids))
    if not themes:
        return None
    headline = f"The most widespread motifs are {listed(theme.motif for theme in themes)}."
    return Themes(headline=headline, scope=(f"Counted in {len(works)} works.",), themes=tuple(themes))
