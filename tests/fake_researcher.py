"""A stand-in model for research: it answers from the request alone, and tells no lies."""

import re


def rows(request):
    """The evidence, by label, without what is said of each row in brackets."""
    return dict(re.findall(r"^([PFT]\d+) \((?:[^()]|\([^()]*\))*\) (.*)$", request.user, re.M))


def question(request):
    return re.search(r"^QUESTION: (.*)$", request.user, re.M)[1]


def sentences(request):
    """The labels of the draft under review."""
    return re.findall(r"^(D\d+) ", request.user, re.M)


def quoting(label, text):
    words = re.search(r"[A-Za-z]+(?: [A-Za-z]+){0,4}", text.partition("For example: ")[2] or text)
    return {"text": f"One source has the words “{words[0]}”." if words else "One source bears on it.", "cites": [label]}


def plan(*texts, follows=(), out_of_reach=()):
    every = (*texts, *follows, *out_of_reach)
    return {"sub_questions": [{"text": t, "follows": t in follows, "in_reach": t not in out_of_reach} for t in every]}


def draft(answer, cites, *report):
    return {"report": list(report), "answer": {"text": answer, "cites": list(cites)}, "problem": "none"}


def no_answer(problem="missing"):
    return {"report": [], "answer": {"text": "", "cites": []}, "problem": problem}


def judged(request, support="supported"):
    return {"judgements": [{"sentence": label, "against": [], "support": support} for label in sentences(request)]}


def researcher(request):
    match request.schema_name:
        case "Searches":
            return plan(question(request))
        case "Draft":
            found = list(rows(request).items())[:3]
            return draft("yes", [found[0][0]], *(quoting(*row) for row in found))
        case "Findings":
            return judged(request)
    return {"faults": []}
