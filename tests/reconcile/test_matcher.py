from hypothesis import given
from hypothesis import strategies as st

from req2uml.reconcile.matcher import closest, looked_up, match, same, same_id


def shared_words(old, new):
    return ((len({*old[a].split()} & {*new[b].split()}), a, b) for a in old for b in new)


def test_a_model_drawn_apart_is_matched_by_id_then_name_then_meaning():
    ours = {"a": "Book berth", "b": "Pay fee", "c": "Renew harbour permit", "d": "Order fuel"}
    theirs = {"a": "Reserve", "x": "pay FEE", "y": "Renew permit", "z": "Renew lease"}
    pairs = match(ours, theirs, same_id(), same(str.casefold), closest(shared_words, least=1))
    assert pairs == {"a": "a", "b": "x", "c": "y"}
    assert (pairs.removed, pairs.added) == ({"d": "Order fuel"}, {"z": "Renew lease"})


def test_namesakes_pair_in_order_or_not_at_all():
    old, new = {1: "dock", 2: "dock"}, {3: "dock", 4: "dock"}
    assert match(old, new, same(str)) == {1: 3, 2: 4}
    assert match(old, new, same(str, only_if_unique=True)) == {}


def test_only_merging_gives_two_things_one_heir():
    old, new, rule = {1: "skipper", 2: "captain"}, {3: "master"}, looked_up(lambda name: [None, 3])
    assert match(old, new, rule) == {1: 3}
    assert match(old, new, rule, merging=True) == {1: 3, 2: 3}


@given(*[st.dictionaries(st.integers(0, 9), st.text("ab ", max_size=4))] * 2)
def test_each_thing_is_paired_once_or_left(old, new):
    pairs = match(old, new, same(str), same_id(), closest(shared_words, least=1))
    assert sorted([*pairs, *pairs.removed]) == sorted(old)
    assert sorted([*pairs.values(), *pairs.added]) == sorted(new)
