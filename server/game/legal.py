"""What may go on the pile. Everything here needs only the rules, the pile and one hand."""

from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import combinations

from server.game import plays
from server.game.cards import (
    FOUR,
    JOKER,
    JOKER_RANK,
    SUITS,
    THREE_OF_SPADES,
    TWO,
    Card,
    Cards,
    Rank,
    by_rank,
    by_suit,
    suits_named,
    without,
)
from server.game.pile import (
    SQUARE,
    Pile,
    completes_square,
    is_match,
    is_on_rank,
    is_spade_on_joker,
    span,
    starts_a_lock,
    strength,
)
from server.game.plays import SHORTEST_SEQUENCE, Play, is_deuce, is_transparent, play_of
from server.game.refusal import Refused
from server.game.rules import OPENING_CARDS, Rules


def legal_readings(rules: Rules, pile: Pile, cards: Cards, *, in_turn: bool) -> list[Play]:
    """The plays that these cards could be here. The first is what they are taken for, unless their player says."""
    legal = (each for each in plays.readings(rules, cards) if not objection(rules, pile, each, in_turn=in_turn))
    return sorted(
        legal, key=lambda each: (each.kind != "set", -span(rules, pile, each)[0], starts_a_lock(rules, pile, each))
    )


def objection_to_cards(rules: Rules, pile: Pile, cards: Cards, *, in_turn: bool) -> str | None:
    """Why no reading of these cards can be played, or None if one can."""
    if legal_readings(rules, pile, cards, in_turn=in_turn):
        return None
    return _objection_to_the_nearest(rules, pile, cards, in_turn=in_turn)


def _objection_to_the_nearest(rules: Rules, pile: Pile, cards: Cards, *, in_turn: bool) -> str:
    """For cards that have no legal reading."""
    if not (tries := plays.readings(rules, cards)):
        return plays.why_no_play(rules, cards)
    nearest = max(
        tries, key=lambda each: bool(pile.top) and (each.kind == pile.play.kind, each.suits == pile.suit_lock)
    )
    reason = objection(rules, pile, nearest, in_turn=in_turn)
    assert reason
    return reason


def judged(rules: Rules, pile: Pile, cards: Cards, read_as: Cards, *, in_turn: bool) -> Play:
    """The play that a move makes. It raises `Refused` if there is none."""
    if read_as:
        play = plays.read(rules, cards, read_as)
        if reason := objection(rules, pile, play, in_turn=in_turn):
            raise Refused(reason, "illegal_move")
        return play
    if legal := legal_readings(rules, pile, cards, in_turn=in_turn):
        return legal[0]
    raise Refused(_objection_to_the_nearest(rules, pile, cards, in_turn=in_turn), "illegal_move")


def objection(rules: Rules, pile: Pile, play: Play, *, in_turn: bool) -> str | None:
    """Why this can't be played, or None if it can."""
    if not in_turn:
        return _out_of_turn(rules, pile, play) or _off_suit(rules, pile, play)
    if pile.opened_by and rules.opening_card_played and (card := OPENING_CARDS[pile.opened_by]) not in play.cards:
        return f"The first play must have the {card.face} in it"
    if pile.must_match and not (is_match(pile, play) or completes_square(rules, pile, play)):
        return f"It's {pile.play.rank.spoken}s or nothing: match them, or lose your turn"
    if not pile.top and play.rank not in (TWO, FOUR):
        # A leader may have a hundred plays, and only these ranks can be limited.
        return None
    if is_deuce(rules, play.rank):
        reason = "2s go one at a time" if rules.twos == "clear-single" and play.size > 1 else None
    elif is_transparent(rules, play.rank):
        reason = "4s go one at a time" if play.size > 1 else None
    elif not pile.top or is_spade_on_joker(rules, pile, play):
        return None
    elif "sequence" in (play.kind, pile.play.kind):
        reason = _not_a_better_sequence(rules, pile, play)
    else:
        reason = None if completes_square(rules, pile, play) else _too_weak(rules, pile, play)
    return reason or _off_suit(rules, pile, play)


def _out_of_turn(rules: Rules, pile: Pile, play: Play) -> str | None:
    if pile.opener:
        return f"Whoever holds the {pile.opener.face} opens the round"
    if rules.four_in_a_row != "any-time" or not is_on_rank(pile, play):
        return "It isn't your turn"
    if not completes_square(rules, pile, play):
        return f"Out of turn, you need all {SQUARE - pile.run} missing cards to complete the square"
    return None


def _off_suit(rules: Rules, pile: Pile, play: Play) -> str | None:
    """Jokers alone have no suits to be wrong."""
    if pile.suit_lock and play.suits not in (pile.suit_lock, ""):
        return f"The pile is locked to {suits_named(pile.suit_lock)}"
    return None


def _not_a_better_sequence(rules: Rules, pile: Pile, play: Play) -> str | None:
    top = pile.play
    if (play.kind, play.size) != (top.kind, top.size):
        return f"A {_shape(play)} can't go on a {_shape(top)}"
    edge = rank_to_beat(rules, pile)
    if span(rules, pile, play)[0] > strength(rules, pile, edge):
        return None
    return f"Every card must be {'below' if pile.low_wins else 'above'} the {edge.spoken}"


def rank_to_beat(rules: Rules, pile: Pile) -> Rank:
    """Every card of a sequence must be stronger than this, to go on the one that is the top."""
    weakest_first = sorted((card.rank for card in pile.play.reading), key=partial(strength, rules, pile))
    return weakest_first[0] if rules.sequences_overlap else weakest_first[-1]


def _too_weak(rules: Rules, pile: Pile, play: Play) -> str | None:
    size, needed = play.size, len(pile.top)
    if size < needed or (size > needed and not rules.larger_sets):
        return f"A {_shape(play)} can't go on a {_shape(pile.play)}"
    if size > needed and not rules.larger_sets_need_rank:
        return None
    rank, top = play.rank, pile.play.rank
    if top == JOKER_RANK and (rank != top or rules.equal_rank == "forbidden"):
        if rules.three_of_spades and needed == 1:
            return "No rank beats a joker, except the 3♠"
        return "No rank beats a joker"
    better, lead = "lower" if pile.low_wins else "higher", strength(rules, pile, rank) - strength(rules, pile, top)
    if rules.equal_rank == "forbidden" and size == needed and lead <= 0:
        return f"{rank.spoken}s can't go on {top.spoken}s: you need a {better} rank"
    if lead < 0:
        return f"{rank.spoken}s can't go on {top.spoken}s: you need {top.spoken} or {better}"
    return None


def _shape(play: Play) -> str:
    if play.kind == "sequence":
        return f"sequence of {play.size}"
    return {1: "single", 2: "pair", 3: "triple"}.get(play.size, f"set of {play.size}")


def objection_to_passing(rules: Rules, pile: Pile, hand: Cards, player: str | None = None) -> str | None:
    """Why the player in turn can't pass, or None if they can."""
    if not pile.top:
        return "It's your lead, so you can't pass"
    if rules.must_play == "never" or (player is not None and player == pile.owner):
        return None
    for play in legal_plays(rules, pile, hand, in_turn=True):
        if forbids_passing(rules, play):
            return f"You must play, since {' '.join(card.rank.face for card in play.cards)} would go"
    return None


def forbids_passing(rules: Rules, play: Play) -> bool:
    """Whether somebody who could make this play, on another's top, must make some play."""
    return rules.must_play == "always" or (rules.must_play != "never" and (play.kind, play.rank) != ("set", TWO))


# The table asks this of one hand several times between moves.
@lru_cache(maxsize=64)
def legal_plays(rules: Rules, pile: Pile, hand: Cards, *, in_turn: bool) -> tuple[Play, ...]:
    """A play for each choice that differs in what it does to the pile: the sets and then the sequences, weakest first.

    Where suits count there is a set for each choice of suits, since they differ in what they leave in the hand.
    """
    if not in_turn:
        # Most viewers are out of turn, where only the top's rank can matter.
        if rules.four_in_a_row != "any-time" or not pile.run:
            return ()
        hand = tuple(card for card in hand if card.rank == pile.play.rank or card == JOKER)
    groups, wild = by_rank(hand), hand.count(JOKER)
    if pile.opener and pile.opener in hand and rules.opening_card_played:
        groups[pile.opener.rank] = tuple(sorted(groups[pile.opener.rank], key=lambda card: card != pile.opener))
    tries = [*_sets(rules, pile, groups, wild), *_sequences(rules, pile, groups, wild)]
    return tuple(play for play in tries if not objection(rules, pile, play, in_turn=in_turn))


def _sets(rules: Rules, pile: Pile, groups: dict[Rank, Cards], wild: int) -> Iterator[Play]:
    spade = play_of((THREE_OF_SPADES,))
    for rank in sorted(groups, key=partial(strength, rules, pile)):
        sets = _sets_from(groups[rank], 0 if rank == JOKER_RANK else wild, rules.suits_count, rules.suit_lock)
        if THREE_OF_SPADES in groups[rank] and is_spade_on_joker(rules, pile, spade) and spade not in sets:
            yield spade
        yield from sets


@lru_cache(maxsize=2048)
def _sets_from(group: Cards, wild: int, every_suit: bool, has_locks: bool) -> tuple[Play, ...]:
    """For each count and use of jokers. Unless `every_suit` is wanted, the group's first cards go first."""
    # A joker needn't stand for a card that is in the hand.
    free, found = plays.other_suits(group) if has_locks and wild else (), []
    for count in range(1, len(group) + wild + 1):
        for used in range(max(0, count - len(group)), min(wild, count - 1) + 1):
            size = count - used
            named = min(used, max(0, len(SUITS) - size)) if has_locks else 0
            for naturals in dict.fromkeys(combinations(group, size)) if every_suit else [group[:size]]:
                found += [plays.set_of(tuple(sorted(naturals)), each, used) for each in combinations(free, named)]
    return tuple(found)


def breaks_a_sequence(rules: Rules, hand: Cards, cards: Cards) -> bool:
    """Whether parting with these, other than as a sequence, leaves the hand fewer of them."""
    before, after = (_sequences(rules, Pile(), by_rank(each), 0) for each in (hand, without(hand, cards)))
    return len(after) < len(before) and not any(play.kind == "sequence" for play in plays.readings(rules, cards))


def _sequences(rules: Rules, pile: Pile, groups: dict[Rank, Cards], wild: int) -> list[Play]:
    if rules.sequences == "off" or (pile.top and pile.play.kind == "set"):
        return []
    naturals = [group for rank, group in groups.items() if rank != JOKER_RANK]
    if rules.sequences == "suited":
        lines = [(line, line[0].suit) for line in by_suit(sum(naturals, ()))]
    else:
        lines = [(tuple(group[0] for group in naturals), 0)]
    found = [play for line in lines for ranks in plays.stretches(rules) for play in _along(ranks, *line, wild)]
    return sorted(found, key=partial(span, rules, pile))


@lru_cache(maxsize=4096)
def _along(ranks: tuple[Rank, ...], line: Cards, suit: int, wild: int) -> list[Play]:
    """The sequences within some ranks, from cards that have at most one of each. Jokers of this suit fill the gaps."""
    held, found = {card.rank: card for card in line}, []
    row = tuple([held[rank] if rank in held else Card.of(rank, suit) for rank in ranks])
    for start in range(len(row) - SHORTEST_SEQUENCE + 1):
        naturals: Cards = ()
        jokers: Cards = ()
        for end in range(start, len(row)):
            if ranks[end] in held:
                naturals += (row[end],)
            elif len(jokers := (*jokers, JOKER)) > wild:
                break
            if end + 1 - start >= SHORTEST_SEQUENCE and naturals:
                found.append(Play(naturals + jokers, row[start : end + 1], "sequence", ranks[start]))
    return found
