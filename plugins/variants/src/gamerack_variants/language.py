"""This game's sentences in the player's language."""

from pathlib import Path

from gamerack.api import Catalogue

_CATALOGUE = Catalogue(Path(__file__).with_name("locale"))
tr, tr_in, plural = _CATALOGUE.tr, _CATALOGUE.tr_in, _CATALOGUE.plural
listed = _CATALOGUE.listed
