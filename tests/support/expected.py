"""Parts of a `Game` to expect, for `contains`. `last` is the ruling on the last event."""

from tests.support.scripts import shown

ONGOING = {"outcome": {"result": "RESULT_ONGOING"}}


def ended(score, termination):
    return {"outcome": {"score": score, "termination": f"TERMINATION_{termination}"}}


def ruled(code, decision="ACCEPTED"):
    return {"last": {"code": f"RULING_CODE_{code}", "decision": f"DECISION_{decision}"}}


def refused(code):
    return ruled(code, "REFUSED")


def left(white, black):
    return {"clock": {"white": {"remaining": f"{white}s"}, "black": {"remaining": f"{black}s"}}}


def due(seconds):
    return {"flagTime": shown(seconds)}


def announced(yes=True):
    return {"last": {"endedGame": yes or None}}
