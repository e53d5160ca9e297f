"""A study's results as one HTML file that needs nothing else and prints well."""

from dataclasses import asdict
from pathlib import Path

from jinja2 import Environment, StrictUndefined

from clozework.review.design import MODES, Study
from clozework.review.results import analyse
from clozework.workspace import Workspace


def report(workspace: Workspace, study: Study) -> bytes:
    source = Path(__file__).with_name("report.html").read_text(encoding="utf-8")
    template = Environment(autoescape=True, undefined=StrictUndefined).from_string(source)
    results, design = analyse(workspace, study, listed=None), study.design
    settings = {
        arm.label: {"from": arm.source} if arm.source else asdict(arm.settings)
        for arm in design.arms
    }
    page = template.render(
        results=results, design=design, mode=MODES[design.mode], arm_settings=settings
    )
    return page.encode()
