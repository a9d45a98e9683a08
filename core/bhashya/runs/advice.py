"""What the scholar could add to take a reading or an answer further."""

from bhashya.reading.gate import unread_motifs
from bhashya.reading.situation import Situation
from bhashya.reading.wording import listed
from bhashya.records.research import Answer, Research
from bhashya.runs.reading import Reading


def advice(reading: Reading) -> list[str]:
    situation, decision, state = reading.situation, reading.decision, reading.state
    if (research := reading.run.plan.research) and state.answers:
        return _on_answer(state.answers[0], research, has_model=reading.run.plan.reader == "model")
    if not (situation and decision) or reading.outcome in ("pending", "passed"):
        return []
    weak = {name for name, score in decision.scores.items() if score.value < reading.run.plan.rules.threshold}
    found = _on_history(situation) if "historical_grounding" in weak else []
    if not any(observation.comparison for observation in state.observations) and situation.work.units == 1:
        found.append("Add more texts by this author, so that its motifs can be compared.")
    if reading.outcome == "dossier":
        asked = (
            " It does not answer your question, though any motif or name in it was looked for."
            if reading.run.plan.question
            else ""
        )
        return [
            *found,
            f"The built-in reader gathers evidence and does not interpret it: for that, add a model's key.{asked}",
        ]
    if reading.exit_reason == "withheld":
        found.append("Try a more capable model: this one wrote what its evidence does not support.")
    if "motif_coverage" in weak and (unread := unread_motifs(state)):
        found.append(f"Ask a question about what was left unread: {listed(unread)}.")
    if state.open_contradictions:
        found.append("Weigh the open contradictions yourself: the evidence gathered did not settle them.")
    elif "counter_reading" in weak:
        found.append("No opposing reading was faced. Put the one that you would raise as a question, and read again.")
    unserved = (c for c in state.challenges if c.kind == "demand" and c.outcome == "open")
    return found + [f"The critique asked for this, and did not get it: {demand.text}" for demand in unserved]


def _on_answer(answer: Answer, asked: Research, has_model: bool) -> list[str]:
    if answer.kind == "refusal":
        wider = "search the whole library" if asked.works else "add texts on the subject, or search the web too"
        return [f"Ask in other words{'' if asked.source != 'library' else f', or {wider}'}."]
    if answer.review == "not reviewed":
        return ["To have it reviewed, ask again through the research graph."]
    return [] if has_model else ["For a written answer, add a model's key."]


def _on_history(situation: Situation) -> list[str]:
    work, found = situation.work, []
    if not work.author:
        found.append("The text has no author: add it again with one, so that facts can be found.")
    elif not situation.author:
        found.append(
            f"The knowledge graph knows nothing of {work.author}: it needs dated, sourced facts on this author."
        )
    if not situation.written_by:
        found.append("The text is undated: add it again with its year of first publication.")
    elif situation.author and not situation.dates.composed:
        found.append(
            f"The graph has no date of composition for this {work.unit_kind}: "
            "a sourced one would bring in the events around it."
        )
    elif situation.author:
        found.append(f"The graph has few facts on {work.author} in the years before this text.")
    return found
