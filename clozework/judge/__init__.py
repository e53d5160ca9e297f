"""One question, asked by everything: how well does each word fit this gap?"""

from clozework.judge.judge import Assessment, GapJudge

__all__ = ["Assessment", "GapJudge"]
