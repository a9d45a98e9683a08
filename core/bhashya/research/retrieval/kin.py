"""Forms of one word that a stemmer keeps apart: a question asks who "taught", and the text says "teacher"."""

from bhashya.texts.search.terms import stems_of

_FAMILIES = """
    die death dead, born birth, marry marriage, child children childhood, boy boyhood, girl girlhood, ill illness,
    teach taught teacher, lead led leader, founded founder, succeed successor, prison imprison, steal stole stolen,
    go went gone, come came, begin began begun, become became, give gave given, take took taken, send sent,
    meet met, fall fell fallen, grow grew grown, sing sang sung, buy bought, sell sold, fight fought, win won,
    lose lost loss, build built, choose chose chosen, flee fled, hide hid hidden, break broke broken, bring brought,
    advice advise, wife wives, woman women, man men
"""
_STEMS = [frozenset(stems_of(family)) for family in _FAMILIES.split(",")]

KIN = {stem: family - {stem} for family in _STEMS for stem in family}
