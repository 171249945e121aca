"""What most commands take."""

from pathlib import Path
from typing import Annotated

import typer

StudyFolder = Annotated[Path, typer.Option("--study", metavar="DIR", help="The study's folder.")]
