"""What can be said of a web source without a model: the kind of site, and who else says the same."""

from collections.abc import Mapping
from functools import cache
from itertools import permutations
from typing import TYPE_CHECKING, NamedTuple

from bhashya.texts.motifs import is_common, word_key
from bhashya.texts.normal import WORD

if TYPE_CHECKING:
    from tldextract import ExtractResult, TLDExtract

UNKNOWN = "site of unknown kind"
_SITES = {
    "encyclopedia": """wikipedia.org britannica.com banglapedia.org encyclopedia.com plato.stanford.edu iep.utm.edu
        iranicaonline.org oxfordreference.com oxforddnb.com worldhistory.org newworldencyclopedia.org""",
    "university or library": """archive.org gutenberg.org hathitrust.org wikisource.org worldcat.org loc.gov bl.uk
        bnf.fr nypl.org europeana.eu openlibrary.org""",
    "journal or publisher": """jstor.org doi.org muse.jhu.edu cambridge.org oup.com springer.com tandfonline.com
        wiley.com sagepub.com sciencedirect.com nature.com degruyter.com brill.com routledge.com epw.in
        poetryfoundation.org poets.org lrb.co.uk nybooks.com theparisreview.org""",
    "government": "europa.eu gc.ca canada.ca bund.de admin.ch",
    "news": """bbc.com bbc.co.uk reuters.com apnews.com nytimes.com theguardian.com washingtonpost.com npr.org cnn.com
        aljazeera.com economist.com newyorker.com thehindu.com indianexpress.com hindustantimes.com indiatimes.com
        telegraphindia.com anandabazar.com scroll.in thedailystar.net prothomalo.com dawn.com""",
    # Anyone can publish on these, whatever the address suggests.
    "blog or forum": """blogspot.com wordpress.com medium.com substack.com tumblr.com reddit.com quora.com fandom.com
        stackexchange.com goodreads.com facebook.com x.com twitter.com instagram.com youtube.com linkedin.com
        github.io academia.edu scribd.com""",
    "shop": "amazon.com amazon.in amazon.co.uk ebay.com abebooks.com flipkart.com etsy.com barnesandnoble.com",
}
_KINDS = {site: kind for kind, sites in _SITES.items() for site in sites.split()} | {"web.archive.org": UNKNOWN}
_ENDINGS = {"edu": "university or library", "gov": "government", "mil": "government", "blog": "blog or forum"}
_ENDINGS |= {"shop": "shop", "store": "shop"}
# Only before a country's ending, as in ac.uk: anyone can buy a name in .ac.
_NATIONAL = {"ac": "university or library"} | dict.fromkeys(("go", "gob", "gouv", "govt", "nic"), "government")
_FIRST_LABELS = {"blog", "blogs", "forum", "forums"}

_RARE_LETTERS = 7
_FEWEST_SHARED = 3
_RUN = 5


@cache
def _splitter() -> "TLDExtract":
    from tldextract import TLDExtract  # slow to import

    return TLDExtract(suffix_list_urls=(), cache_dir=None)  # its bundled list, never a download


def _host(url: str) -> "ExtractResult":
    return _splitter()(url.lower().replace("\\", "/"))  # A browser takes a backslash for a slash.


def domain_of(url: str) -> str:
    """The name that its owner registered, so en.wikipedia.org and bn.wikipedia.org are one source."""
    host = _host(url)
    return host.top_domain_under_public_suffix or ".".join(filter(None, (host.subdomain, host.domain, host.suffix)))


def kind_of(url: str) -> str:
    host = _host(url)
    labels = host.fqdn.split(".")
    if host.subdomain.partition(".")[0] in _FIRST_LABELS:
        return "blog or forum"
    for at in range(len(labels)):
        if kind := _KINDS.get(".".join(labels[at:])):
            return kind
    ending, _, country = host.suffix.partition(".")
    return _ENDINGS.get(ending) or (_NATIONAL.get(ending, UNKNOWN) if country else UNKNOWN)


class _Wording(NamedTuple):
    marks: set[str]
    """Names, numbers and long words, which stand in for rare ones."""
    runs: set[tuple[str, ...]]


def agreeing(passages: Mapping[str, str]) -> dict[str, tuple[str, ...]]:
    """For each address, the other domains that say much the same in their own words. It cannot see a "not"."""
    wordings = {url: _wording(text) for url, text in passages.items()}
    domains = {url: domain_of(url) for url in passages}
    found: dict[str, set[str]] = {url: set() for url in passages}
    for url, other in permutations(passages, 2):
        if domains[url] != domains[other] and _agrees(wordings[url], wordings[other]):
            found[url].add(domains[other])
    return {url: tuple(sorted(others)) for url, others in found.items()}


def _wording(text: str) -> _Wording:
    words = WORD.findall(text)
    keys = [word_key(word) for word in words]
    # A script without capitals cannot mark its names, so there every uncommon word counts.
    marks = {word_key(w) for w in words if (not w[0].islower() or len(w) >= _RARE_LETTERS) and not is_common(w)}
    return _Wording(marks, {tuple(keys[at : at + _RUN]) for at in range(max(1, len(keys) - _RUN + 1))})


def _agrees(one: _Wording, other: _Wording) -> bool:
    shared = len(one.marks & other.marks)
    copied = 2 * len(one.runs & other.runs) >= min(len(one.runs), len(other.runs))
    years, other_years = ({mark for mark in each.marks if len(mark) == 4 and mark.isdigit()} for each in (one, other))
    differ = years - other_years and other_years - years
    return shared >= _FEWEST_SHARED and 2 * shared > len(one.marks) and not copied and not differ
