"""Four-letter table codes."""

from collections.abc import Container
from random import Random

# Words carry across a loud room.
_WORDS = """
ACES ARCH BAND BARN BEAM BELL BIRD BOLT BOOK BOOT CAKE CAMP CAVE CHIP CLAM CLUB COIN CORK CRAB CROW CUBE DART DAWN
DECK DESK DICE DISH DOCK DOME DOVE DRUM DUCK DUNE ECHO FARM FERN FILM FIRE FISH FLAG FOAM FORK FROG GIFT GLOW GOAT
GOLD GULL HARP HAWK HILL HIVE HOOK HORN IRON JADE JAZZ JUMP KELP KING KITE LAKE LAMP LAVA LEAF LIME LION LOFT MARS
MASK MILK MINT MOON MOSS MOTH NEST NOVA OATS OPAL OVEN PALM PARK PINE PLUM POND PUMA QUIZ RAFT REEF RICE ROCK ROOF
ROPE RUBY SAGE SALT SAND SHIP SILK SNOW SOAP SOFA SONG STAR SURF SWAN TACO TENT TUBA TUNA VASE VINE WASP WOLF YARN
""".split()  # noqa: SIM905
_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"


def is_a_word(code: str) -> bool:
    return code in _WORDS


def new_code(taken: Container[str], listed: bool, rng: Random) -> str:
    """An unlisted table gets random letters, since a word from a short list is easily guessed."""
    if listed and (free := [word for word in _WORDS if word not in taken]):
        return rng.choice(free)
    while (code := "".join(rng.choices(_LETTERS, k=4))) in taken:
        pass
    return code
