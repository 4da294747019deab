import itertools

import numpy as np
import pygame
import pytest

from game.paint.action.performance import Performance
from game.sound.mixing import Headroom, Voice, chord
from game.sound.score import Note, score
from game.sound.speaker import Speaker
from game.sound.synthesis import RATE, RECIPES, wave
from tests.rules.skirmish.arena import WEST, Arena, attack, duel, shoot, squad

VIEW = pygame.FRect(0, 0, 100, 60)


def performed(arena, *orders, dice=()):
    before = arena.battle.view()
    return Performance(before, arena.turn(*orders, dice=dice).events)


def notes(performance):
    return score(performance.acts, {piece.id: piece for piece in performance.before.pieces})


def sounds(*given, **dice):
    return {note.sound for note in notes(performed(*given, **dice))}


@pytest.mark.parametrize("name", RECIPES)
def test_a_sound_peaks_at_one_and_begins_and_ends_at_rest(name):
    made = wave(name)
    assert (np.abs(made).max(), made[0], made[-1]) == (1, 0, 0)
    assert not np.array_equal(made[:2000], wave(name, 1)[:2000])


def test_mail_rings_higher_than_wood_and_wood_than_flesh():
    def pitch(name):
        power = np.abs(np.fft.rfft(wave(name))) ** 2
        return np.exp(np.average(np.log(np.fft.rfftfreq(len(wave(name)), 1 / RATE) + 1), weights=power))

    assert pitch("mail") > 2 * pitch("wood") > 3 * pitch("flesh")


@pytest.mark.parametrize(
    ("blue", "dice", "heard"),
    [
        ({"armour": "plate"}, (), "mail"),
        ({"shield": "standard"}, (), "wood"),
        ({}, (6, 6), "flesh"),
        ({}, (6, 6), "fall"),
    ],
)
def test_a_blow_is_heard_on_what_it_strikes(blue, dice, heard):
    assert heard in sounds(duel({}, blue), dice=dice)
    assert heard not in sounds(duel())


def test_a_blow_is_heard_as_it_is_seen_to_land_and_where():
    performance = performed(duel(), dice=(6, 6))
    (act,), (note,) = [a for a in performance.acts if a.harms], [n for n in notes(performance) if n.sound == "flesh"]
    assert (note.time, note.at) == (pytest.approx(act.start + 0.45 * (act.end - act.start)), (51.1, 30))


def test_marches_charges_volleys_and_dragons_have_their_own_sounds():
    foe = squad("Foe", 40, facing=WEST)
    assert "step" in sounds(Arena(squad("A", 30), foe), attack(0, 1))
    assert {"hooves", "horn"} <= sounds(Arena(squad("A", 20, horse="plain", weapon="lance"), foe), attack(0, 1))
    assert "bowstring" in sounds(Arena(squad("A", 20, bow="longbow"), foe), shoot(0, 1))
    assert "roar" in sounds(duel({"dragon": "sane", "weapon": "unarmed"}))


def test_a_sound_is_placed_left_or_right_and_is_fainter_out_of_sight():
    (_, *west), (_, *east), (_, *far) = (chord([Note(0, "mail", 0.5, (x, 30))], VIEW)[0] for x in (5, 95, 300))
    assert west[0] > 2 * west[1] and east[1] > 2 * east[0]
    assert max(far) < max(east) / 3


@pytest.mark.parametrize("apart", [0, 0.004, 0.03], ids=["at once", "hurried", "in a ripple"])
def test_two_hundred_blows_do_not_clip(apart):
    headroom, mix = Headroom(), np.zeros(9 * RATE)
    for nth, sound in zip(range(200), itertools.cycle(("mail", "flesh", "wood", "roar")), strict=False):
        if voice := headroom.admit(Voice(sound, 0, 1.0, 1.0), nth * apart):
            mix[round(nth * apart * RATE) :][: len(wave(sound))] += voice.left * wave(sound)
    assert 0.5 < np.abs(mix).max() < 1


def played(monkeypatch, volume, step):
    performance, speaker, made = performed(duel(), dice=(6, 6)), Speaker(lambda: volume), []
    real = pygame.mixer.Sound
    monkeypatch.setattr(pygame.mixer, "Sound", lambda buffer: made.append(buffer) or real(buffer=buffer))
    while not performance.over:
        performance.seek(performance.time + step)
        speaker.follow(performance, VIEW)
    speaker.close()
    return made


def test_a_performance_is_heard_unless_it_is_muted_or_skipped(monkeypatch):
    assert len(played(monkeypatch, 1.0, 0.05)) == 2  # the blow and the fall
    assert played(monkeypatch, 0.0, 0.05) == played(monkeypatch, 1.0, 99) == []


def test_with_no_audio_device_it_is_silent(monkeypatch):
    pygame.mixer.quit()
    monkeypatch.setenv("SDL_AUDIODRIVER", "none-such")
    assert played(monkeypatch, 1.0, 0.05) == []
