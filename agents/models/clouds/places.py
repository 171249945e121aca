"""The address of a model on Bedrock or Vertex AI, and whether its calls stay in one region."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from chartaudit.study.errors import BadInput

CLOUD_OPTION = re.compile(r"aws_|vertex_|model_id$|use_psc_")
# The options that are ours to read, each with its form and an example.
FORMS = {
    "aws_region_name": (r"[a-z]+(-[a-z]+)+-\d+", "us-east-1"),
    "aws_profile_name": (r".+", "audit"),
    "vertex_project": (r"[a-z0-9][a-z0-9.:-]*", "my-project"),
    "vertex_location": (r"[a-z]+(-[a-z]+\d+)?", "us-east5"),
}
BEDROCK_ID = re.compile(r"[\w.:-]+|arn:[\w:-]+/[\w.:/-]+", re.A)
# MAKER.MODEL runs where it is called, and GEOGRAPHY.MAKER.MODEL does not. Most ARNs hide which they are.
ONE_AWS_REGION = re.compile(
    r"[\w-]+\.(?![a-z][a-z0-9]*\.[a-z])[\w.:-]+"
    r"|arn:[\w:-]+:(foundation-model|(provisioned|imported|custom)-model|custom-model-deployment)/.+"
)
VERTEX_MODEL = re.compile(r"(gemini|claude)-[\w.@-]+", re.A)
PUBLISHERS = {"gemini": "google", "claude": "anthropic"}


class Place(NamedTuple):
    own_url: str
    """The cloud's own endpoint for the region."""
    arguments: dict[str, str]
    """What litellm is told."""
    model_url: str | None = None
    """Every call's address is at or under this. None for a route that is not tested."""
    roams: bool = False
    """Whether the cloud may run the model in another region."""


def bedrock(who: str, name: str, api_base: str | None, options: Mapping[str, Any]) -> Place:
    _check_options(who, options, "aws_region_name")
    own_url = f"https://bedrock-runtime.{options['aws_region_name']}.amazonaws.com"
    url, name = (api_base or own_url).rstrip("/"), name.removeprefix("converse/")
    # Given api_base alone, litellm prefers an address in the environment.
    arguments = {"api_base": url, "aws_bedrock_runtime_endpoint": url}
    if not BEDROCK_ID.fullmatch(name):
        return Place(own_url, arguments)
    # Left to itself, litellm picks one of three APIs by the model's name.
    arguments["model"] = f"bedrock/converse/{name}"
    return Place(own_url, arguments, f"{url}/model/{name}", not ONE_AWS_REGION.fullmatch(name))


def vertex(who: str, name: str, api_base: str | None, options: Mapping[str, Any]) -> Place:
    _check_options(who, options, "vertex_project", "vertex_location")
    project, location = options["vertex_project"], options["vertex_location"]
    if regional := "-" in location:
        own_url = f"https://{location}-aiplatform.googleapis.com"
    else:
        own_url = f"https://aiplatform{'' if location == 'global' else f'.{location}.rep'}.googleapis.com"
    url = (api_base or own_url).rstrip("/").removesuffix("/v1")
    if not (model := VERTEX_MODEL.fullmatch(name)):
        return Place(own_url, {"api_base": url})
    # Given less than the whole address, litellm may put another location in it.
    models = f"{url}/v1/projects/{project}/locations/{location}/publishers/{PUBLISHERS[model[1]]}"
    return Place(own_url, {"api_base": f"{models}/models/{name}"}, models, not regional)


PLACES = {"bedrock": bedrock, "vertex_ai": vertex}


def _check_options(who: str, options: Mapping[str, Any], *required: str) -> None:
    for name in (*required, *filter(CLOUD_OPTION.match, options)):
        if name not in FORMS:
            raise BadInput(
                f"{who}: options cannot hold {name}. The address comes from the model, its region and "
                "api_base, and the credentials from sign_in or api_key_env."
            )
        form, example = FORMS[name]
        if not isinstance(options.get(name), str) or not re.fullmatch(form, options[name]):
            raise BadInput(f'{who}: give options.{name}, such as "{example}".')
