import hashlib

from cards.dealing import Dealer, Seeds, commitment
from cards.deck import DECK


def test_the_deck_runs_from_two_to_ace_and_diamonds_to_clubs():
    assert DECK[:5] == ("D2", "H2", "S2", "C2", "D3")
    assert DECK[-1] == "CA"
    assert len(set(DECK)) == 52


def test_a_shuffle_deals_each_card_once():
    deck = Dealer(Seeds("server", "client", 7)).shuffled()

    assert deck[:9] == ["S2", "ST", "C7", "C3", "H4", "DA", "D5", "H9", "D9"]
    assert sorted(deck) == sorted(DECK)


def test_the_commitment_is_the_hash_of_the_seed_as_text():
    assert commitment("00ff") == hashlib.sha256(b"00ff").hexdigest()


def test_a_server_seed_is_left_out_of_tracebacks():
    assert "secret" not in repr(Seeds("secret", "client", 0))
