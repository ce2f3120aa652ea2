"""The browser's types are written by hand, so each is held to the model that is sent."""

import re

import pytest

from combat import sdk
from tests.support.server import ROOT

TYPES = (ROOT / "static/js/core/types.js").read_text("utf-8")


@pytest.mark.parametrize(
    "model", [sdk.Button, sdk.Bar, sdk.Input, sdk.Choice, sdk.Place, sdk.Preview]
)
def test_the_browser_expects_no_field_that_is_not_sent(model):
    [fields] = re.findall(rf"@typedef \{{\{{(.*)\}}\}} {model.__name__}\b", TYPES)
    outermost = re.sub(r"\{[^}]*\}", "", fields)
    expected = set(re.findall(r"(\w+)\??: ", outermost))
    assert expected
    assert expected <= model.model_fields.keys()
