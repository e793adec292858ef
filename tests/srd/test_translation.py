"""What invented stat blocks become, and how those play."""

from collections import Counter

import pytest

import affray
from affray._srd import Shelf
from affray.events import AttackRolled, ConditionEnded, ConditionGained, Damaged, Fell, Healed, SaveRolled

HIT = "Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 7 (1d8 + 3) piercing damage"
SURE = "Melee Weapon Attack: +30 to hit, reach 5 ft., one target. Hit: 1 piercing damage"
BITE = {"Bite": f"{HIT}."}
RECHARGE = {"usage": {"type": "recharge on roll", "dice": "1d6", "min_value": 5}}
HALF = "on a failed save, or half as much damage on a successful one."
POISON = ", and the target must succeed on a DC 40 Constitution saving throw or be poisoned for 1 minute"
FIGHTER = {"action_points": 1, "weapons": ["club"], "attack_bonus": 30}


def multiattack(text, *counts):
    return {"desc": text, "actions": [{"action_name": name, "count": count} for name, count in counts]}


def test_the_numbers(imported):
    grue = imported(
        armor_class=[{"type": "dex", "value": 11}, {"type": "armor", "value": 15}, {"type": "spell", "value": 18}],
        hit_points=22,
        hit_points_roll="4d8+4",
        speed={"fly": "40 ft.", "hover": True},
        charisma=30,
        wisdom=7,
        proficiencies=[{"value": 4, "proficiency": {"index": name}} for name in ("saving-throw-dex", "skill-stealth")],
        condition_immunities=[{"index": "prone"}],
        actions=BITE,
    )
    wanted = {"hp": "4d8+4", "ac": 15, "speed": 0, "fly": 40, "wisdom": -2, "immune": ["prone"]}
    assert wanted.items() <= grue.creature.items() and grue.creature["saves"] == {"dexterity": 4, "charisma": 10}
    assert grue.dropped == ["AC 18, by a spell"]
    assert [each for each in grue.against().warnings if "dropped" not in each] == []


def test_hit_dice_that_belie_the_printed_number_give_way(imported):
    assert imported(hit_points=40, hit_points_roll="4d8").creature["hp"] == 40


def test_an_attack_has_its_printed_odds(imported):
    scenario = imported(actions={"Bite": f"{HIT} plus 3 (1d6) fire damage."}, strength=20).against()
    assert affray.odds(scenario, "grue", "dummy").mean_damage == pytest.approx(0.8 * 11 + 0.05 * 8)


def test_without_a_multiattack_it_strikes_once_a_turn(imported):
    rolls = imported(actions={"Bite": f"{HIT}.", "Claw": f"{HIT}."}).events(AttackRolled)
    assert len(rolls) == 6


@pytest.mark.parametrize(("traits", "share"), [([], 0), (["silvered"], 1), (["magical"], 1)])
def test_an_immunity_keeps_its_exceptions(imported, traits, share):
    grue = imported(damage_immunities=["piercing and slashing from nonmagical weapons that aren't silvered"])
    pin = {"weapons.pin": {"damage": 4, "damage_type": "piercing", "traits": traits}}
    scenario = grue.against(changes=pin, weapons=[]).with_changes({"creatures.dummy.weapons": ["pin"]})
    assert affray.odds(scenario, "dummy", "grue").mean_damage == pytest.approx(0.45 * 4 * share)


@pytest.mark.parametrize(("worn", "count"), [([], 3), ([{"index": "shield"}], 2)])
def test_a_spear_is_thrown_and_with_no_shield_takes_two_hands(imported, worn, count):
    text = (
        "Melee or Ranged Weapon Attack: +4 to hit, reach 5 ft. or range 20/60 ft., one target. Hit: 3 (1d6) piercing"
        " damage, or 4 (1d8) piercing damage if used with two hands to make a melee attack."
    )
    weapons = imported(actions={"Spear": text}, armor_class=[{"value": 12, "armor": worn}]).table["weapons"]
    assert [each["damage"] for each in weapons.values()] == ["1d6", "1d6", "1d8"][:count]
    assert (weapons["grue_spear_thrown"]["range"], weapons["grue_spear_thrown"]["max_range"]) == (20, 60)


@pytest.mark.parametrize(("hp", "mean"), [(40, 7), (20, 3.5)])
def test_a_thinned_swarm_bites_less(imported, hp, mean):
    text = (
        "Melee Weapon Attack: +30 to hit, reach 0 ft., one target in the grue's space. Hit: 7 (2d6) piercing damage,"
        " or 3 (1d6) piercing damage if the grue has half of its hit points or fewer."
    )
    hits = imported(actions={"Bites": text}).events(Damaged, seeds=30, grues=[{"current_hp": hp}])
    assert sum(each.amount for each in hits) / len(hits) == pytest.approx(mean * 1.05, rel=0.12)


def test_a_multiattack_has_its_choices(imported):
    def option(*names):
        return {"items": [{"action_name": name, "count": 1} for name in names]}

    choices = {"choose": 1, "from": {"options": [option("Tails", "Tails"), option("Tail", "Bite")]}}
    text = "The grue makes two attacks, only one of which can be a bite."
    grue = imported(actions={"Multiattack": {"desc": text, "action_options": choices}, **BITE, "Tail": f"{SURE}."})
    assert not grue.dropped and grue.creature["multiattack"] == ["grue_tail", "grue_bite"]
    assert grue.table["abilities"]["grue_multiattack_2"]["attacks"] == ["grue_tail", "grue_tail"]


def test_a_rolled_number_of_attacks(imported):
    grue = imported(actions={"Multiattack": multiattack("The grue makes 1d4 bite attacks.", ("Bite", "1d4")), **BITE})
    assert not grue.dropped and len(grue.events(AttackRolled, seeds=40)) / 240 == pytest.approx(2.5, abs=0.25)


def test_a_grapple_counts_at_once_and_holds_one(imported):
    hold = (
        ", and the target is grappled (escape DC 40). Until this grapple ends, the target is restrained, and the grue"
    )
    actions = {
        "Multiattack": multiattack("The grue makes two attacks.", ("Coil", 1), ("Bite", 1)),
        "Coil": f"{SURE}{hold} can't constrict another target.",
        **BITE,
    }
    grue = imported(actions=actions)
    coil, bite = grue.events(AttackRolled)[:2]
    assert not grue.dropped and (coil.advantage, bite.advantage) == (0, int(coil.face > 1))
    assert len(grue.events(ConditionGained, rows="..\n..", foes=3)) == 1


def test_two_breaths_share_a_recharge_and_the_text_says_half(imported):
    text = (
        "The grue uses one of the following breath weapons.\nHot Breath. The grue exhales embers in a 30-foot line that"
        " is 10 feet wide. Each creature in that line must make a DC 12 Dexterity saving throw, taking 7 (2d6) fire"
        f" damage {HALF}\nDull Breath. The grue exhales gas in a 15-foot cone. Each creature in that area must succeed"
        " on a DC 12 Wisdom saving throw or be stunned for 1 minute."
    )
    grue = imported(actions={"Breaths": {"desc": text, "dc": {"success_type": "none"}, **RECHARGE}})
    hot, dull = grue.table["abilities"].values()
    assert hot["area"] == {"shape": "stream", "size": 30, "width": 10, "save": "dexterity", "dc": 12}
    assert (hot["recharge"], hot["shares"]) == (dull["recharge"], dull["shares"]) and not grue.dropped
    assert dull["effects"] == [{"save": "wisdom", "dc": 12, "condition": "stunned", "rounds": 10}]


@pytest.mark.parametrize(
    ("name", "usage", "limit"),
    [
        ("Howl", {"type": "per day", "times": 3}, {"uses": 3}),
        ("Howl", {"type": "recharge after rest", "rest_types": ["long"]}, {"uses": 1}),
        ("Howl (2/Day)", None, {"uses": 2}),
        ("Howl (Recharge 4–6)", None, {"recharge": 4}),
        ("Howl (Recharges after a Short or Long Rest)", None, {"uses": 1}),
    ],
)
def test_limits_on_use(imported, name, usage, limit):
    text = "One creature within 20 ft. of it must succeed on a DC 10 Wisdom saving throw or be frightened for 1 minute."
    assert (
        limit.items()
        <= imported(actions={name: {"desc": text, "usage": usage}}).table["abilities"]["grue_howl"].items()
    )


def test_a_presence_is_faced_once(imported):
    text = (
        "Each creature of the grue's choice within 60 feet of it must succeed on a DC 11 Wisdom saving throw or become"
        " frightened until the end of its next turn. If a creature's saving throw is successful or the effect ends for"
        " it, the creature is immune to the grue's Gloom for the next 24 hours."
    )
    listed = multiattack("The grue can use its Gloom and makes one attack with its bite.", ("Gloom", 1), ("Bite", 1))
    grue = imported(actions={"Multiattack": listed, "Gloom": text, **BITE})
    saves = grue.events(SaveRolled, rows="..\n..", foes=3, changes={"teams.a.ai": "brute"})
    assert not grue.dropped and Counter(each.creature for each in saves) == {1: 1, 2: 1, 3: 1}


def test_to_face_one_presence_is_not_to_face_another(imported):
    text = (
        "Any creature that starts its turn within 5 feet of the grue must succeed on a DC 1 Wisdom saving throw or be"
        " blinded. On a successful saving throw, the creature is immune to the grue's Reek for 24 hours."
    )
    saves = imported(traits={"Reek": text, "Glow": text}).events(SaveRolled)
    assert len(saves) == 2


def test_a_stun_lasts_through_the_monsters_next_turn(imported):
    rider = ", and the target is stunned until the end of the grue's next turn."
    grue = imported(actions={"Jolt (1/Day)": f"{SURE} plus 50 cold damage{rider}", **BITE})
    rolls = grue.events(AttackRolled, seeds=2)[6:]  # The first seed's jolt misses.
    assert not grue.dropped and [each.advantage for each in rolls] == [0, 1, 0, 0, 0, 0]


def test_the_slowed_have_no_bonus_action(imported):
    rider = ", and the target can use either an action or a bonus action on its turn, but not both."
    grue = imported(actions={"Touch": SURE + POISON + rider})
    [slowed] = grue.table["conditions"].values()
    assert not grue.dropped and slowed["free_actions"] is False


def test_a_second_failure_turns_to_stone_unless_it_is_immune(imported):
    rider = (
        ", and the target must succeed on a DC 40 Constitution saving throw. On a failed save, the creature begins to"
        " turn to stone and is restrained. It must repeat the saving throw at the end of its next turn."
    )
    grue = imported(actions={"Peck": SURE + rider})
    assert "petrified" in [each.condition for each in grue.events(ConditionGained)]
    assert not grue.events(ConditionGained, immune=["petrified"])


def test_a_drugged_sleep_ends_with_a_blow_and_leaves_the_poison(imported):
    rider = (
        ", and the target must succeed on a DC 40 Constitution saving throw or be poisoned for 1 hour. If the saving"
        " throw fails by 5 or more, the target falls unconscious for the same duration, or until it takes damage."
    )
    grue = imported(actions={"Sting": SURE + rider})
    assert "poisoned" in [each.condition for each in grue.events(ConditionGained)]
    assert {each.condition for each in grue.events(ConditionEnded)} == {"poisoned_unconscious_until_hurt"}


def test_a_drain_lowers_the_greatest_hit_points(imported):
    rider = ". The target's hit point maximum is reduced by an amount equal to the necrotic damage taken, and the grue"
    grue = imported(actions={"Kiss": f"{SURE} plus 5 necrotic damage{rider} regains hit points equal to that amount."})
    battle = affray.Battle(grue.against(grues=[{"current_hp": 1}]), seed=1)
    battle.run()
    assert battle.creature(0).hp - 1 == 1000 - battle.creature(1).max_hp > 0


def test_legendary_actions_are_one_a_turn_and_three_a_round(imported):
    grue = imported(actions=BITE, legendary={"Snap": "The grue makes one bite attack."})
    idle = {"creatures.grue.action_points": 0}
    assert not grue.dropped and len(grue.events(AttackRolled, changes=idle)) == 6
    assert 15 <= len(grue.events(AttackRolled, rows="...\n...", foes=5, changes=idle)) <= 21
    assert not grue.events(AttackRolled, changes={"creatures.grue.conditions": ["stunned"]})


def test_a_charge_needs_a_run(imported):
    text = (
        "If the grue moves at least 20 ft. straight toward a target and then hits it with a horn attack on the same"
        " turn, the target takes an extra 50 damage."
    )
    grue = imported(traits={"Rush": text}, actions={"Horns": f"{SURE}."})
    places = {"rows": "......", "grues": [[0, 0]], "changes": {"teams.a.ai": "brute"}}
    assert [each.amount for each in grue.events(Damaged, seeds=4, foes=[[5, 0]], **places)].count(50) in (2, 3, 4)
    assert 50 not in [each.amount for each in grue.events(Damaged, foes=[[2, 0]], **places)]


@pytest.mark.parametrize(("kind", "rises"), [("slashing", True), ("fire", False)])
def test_one_that_regenerates_rises_unless_it_was_burnt(imported, kind, rises):
    text = (
        "The grue regains 7 hit points at the start of its turn. If the grue takes fire damage, this trait doesn't"
        " function at the start of the grue's next turn. The grue dies only if it starts its turn with 0 hit points and"
        " doesn't regenerate."
    )
    grue = imported(traits={"Regrowth": text})
    changes = {"weapons.club": {"damage": 100, "damage_type": kind}, "rules.victory": "host"}
    healed = grue.events(Healed, changes=changes, **FIGHTER)
    assert grue.events(Fell, changes=changes, **FIGHTER) and {each.amount for each in healed} == (
        {7} if rises else set()
    )
    assert len(healed) <= 6


def test_one_trait_can_have_two_triggers(imported):
    text = (
        "At the start of each of the grue's turns, each creature within 5 feet of it takes 2 cold damage. A creature"
        " that touches the grue or hits it with a melee attack while within 5 feet of it takes 3 cold damage."
    )
    hurts = imported(traits={"Chill": text}, hit_points=1000).events(Damaged, **FIGHTER)
    assert {2, 3} <= {each.amount for each in hurts if each.creature == 1}


@pytest.mark.parametrize(
    "text",
    [
        "The grue has advantage on Wisdom (Perception) checks that rely on whiskers.",
        "The grue can breathe smoke.",
        "The grue can use its action to polymorph into a stump. Its statistics are the same in each form.",
        "If it dies, the grue returns to life in 3 days.",
    ],
)
def test_what_does_not_count_is_named_in_the_comment(imported, text):
    grue = imported(traits={"Oddity": text})
    assert not grue.dropped and "# Does not count in a fight: Oddity\n" in grue.text


@pytest.mark.parametrize(
    "text",
    [
        "",
        "Whoever sees the grue turns to glass.",
        "The grue can breathe smoke. Whoever sees it turns to glass.",
        "The grue can breathe smoke, and whoever sees it turns to glass.",
        "The grue polymorphs into a stump, and deals 3 (1d6) cold damage.",
        "The grue can breathe smoke, and takes no fire damage.",
        "The grue has advantage on Wisdom (Perception) checks and on attack rolls.",
        "The grue has advantage on Wisdom (Perception) checks and on initiative.",
        "The grue has advantage on saving throws against being tickled.",
        "The grue regains 5 hit points at the start of its turn if it stands in moonlight.",
        "The target must succeed on a DC 10 Wisdom saving throw or be stunned.",
        "The grue can polymorph into a stump. Its statistics are the same in each form, and it strikes first.",
        "The grue polymorphs into a stump, and whoever sees it flees.",
        "The grue polymorphs into a stump. In that form nothing can touch it.",
        "While underwater, the grue is surrounded by slime. Whoever touches it is stunned.",
        "While the grue remains motionless, it is indistinguishable from a stump; foes flee.",
        "The grue has advantage on Wisdom (Perception) checks that rely on smell, ignoring armor.",
        "When the grue hits with a weapon, it stuns and deals an extra 3 (1d6) fire damage (included in the attack).",
        "The grue can climb walls, " + "and so on, " * 60,
    ],
)
def test_a_trait_that_is_not_understood_is_dropped_whole(imported, text):
    grue = imported(traits={"Oddity": text})
    assert grue.dropped == grue.creature["dropped"] == ["Oddity"] and "passives" not in grue.creature


@pytest.mark.parametrize(
    ("rider", "kept"),
    [
        (". The target's boots melt.", []),
        (", and the target is paralyzed until it sneezes.", []),
        (", and the target takes 3 (1d6) fire damage unless it is wet.", []),
        (", and the target is knocked prone and loses its hat.", ["prone"]),
        (". The target must succeed on a DC 10 Wisdom saving throw.", []),
        (f"{POISON}. If the saving throw fails by 5 or more, the target takes 9 poison damage.", ["poisoned"]),
        (f"{POISON} and blinded until the end of its next turn.", []),
    ],
)
def test_the_rest_of_an_attack_is_kept(imported, rider, kept):
    grue = imported(actions={"Bite": HIT + rider})
    bite = grue.table["weapons"]["grue_bite"]
    assert bite["damage"] == "1d8+3" and [each.get("condition") for each in bite.get("on_hit", ())] == kept
    assert len(grue.dropped) == 1 and grue.dropped[0].startswith("Bite, in part: ")


@pytest.mark.parametrize(
    "listed",
    [
        multiattack("The grue makes three bite attacks.", ("Bite", 2)),
        multiattack("The grue makes two bite attacks. It then sings.", ("Bite", 2)),
        multiattack("The grue makes two bite attacks.", ("Bite", 2), ("Wail", 1)),
        multiattack("The grue makes two bite attacks. It then makes two bite attacks.", ("Bite", 2)),
        multiattack("The grue makes two attacks: one with its bite and one with its tail.", ("Bite", 2)),
        multiattack("The grue makes two bite attacks twice.", ("Bite", 2)),
    ],
)
def test_a_multiattack_that_says_more_than_its_list(imported, listed):
    grue = imported(actions={"Multiattack": listed, **BITE, "Tail": f"{SURE}."})
    assert grue.dropped[0].startswith("Multiattack, in part") and grue.creature["multiattack"] == ["grue_bite"] * 2


def test_what_passes_a_limit_of_the_engine_is_dropped_with_the_reason(imported):
    grue = imported(actions={"Tongue": HIT.replace("reach 5", "reach 900") + ".", **BITE})
    assert grue.creature["weapons"] == ["grue_bite"] and grue.dropped[0].startswith("Tongue: reach")


def test_what_a_title_or_another_list_says_is_not_lost(imported):
    brave = "The grue has advantage on saving throws against being frightened."
    grue = imported(
        traits={"Brave (1/Day)": brave, "Bold (Only at Night)": brave}, lair_actions=[{"name": "Quake", "desc": ""}]
    )
    assert grue.dropped == ["Brave", "Bold, in part: '(Only at Night)'", "Quake"]


def test_hiding_is_stealth(imported):
    grue = imported(
        traits={"Slink": "The grue can take the Disengage or Hide action as a bonus action on each of its turns."}
    )
    assert not grue.dropped and "# Does not count in a fight: part of Slink\n" in grue.text


def test_a_renamed_monster_is_still_the_subject_of_its_texts(imported):
    traits = {"Regrowth": "The grue regains 7 hit points at the start of its turn."}
    assert imported(traits=traits, name="Old Tom").table == imported(traits=traits).table


def test_spells_are_dropped_and_a_fielded_monster_warns(imported):
    grue = imported(traits={"Innate Spellcasting": "The grue knows some spells."}, actions=BITE)
    assert grue.dropped == ["Innate Spellcasting"] and "Innate Spellcasting" in " ".join(grue.against().warnings)


def test_no_entry_takes_a_stock_name(imported):
    grue = imported(actions={"Bite": f"{HIT}.", "bite": f"{SURE}."})
    assert list(grue.table["weapons"]) == ["grue_bite", "grue_bite_2"]
    shelf = Shelf(grue.against(), {})
    assert [shelf.name(name) for name in ("Fire Bolt", "pack-tactics")] == ["fire_bolt_2", "pack_tactics_2"]
