"""The shipped maps. Scenarios rely on these places, which maps/README.md lists."""

from game.terrain_box.noise import ramp
from game.terrain_box.shapes import overlap, union

from .board import Board


def ford() -> Board:
    """Each bank has the same features, as far from the crossings as the other's."""
    b = Board("ford", 96, 72, "grass")
    course = (44, -4), (51, 8), (45, 20), (48, 30), (48, 41), (50, 46), (48, 51), (48, 57), (44, 64), (51, 76)
    river = union(b.strip(5.4, *course, wander=0.16), b.oval(48, 54, 3.7, 6, 0.1))
    road = union(
        b.strip(3.6, (-3, 39), (12, 38), (24, 35), (36, 36), (60, 36), (72, 37), (84, 34), (99, 33)),
        b.strip(2, (22, 36), (25, 46), (34, 54), (48, 54), (62, 54), (71, 46), (74, 36)),
    )
    woods = union(b.oval(37, 4, 6, 6), b.oval(60, 4, 6, 6), b.oval(18, 67, 11, 7), b.oval(78, 67, 11, 7))
    b.hills(union(b.oval(28, 19, 8, 6), b.oval(68, 19, 8, 6)))
    ruins = union(b.oval(34, 45.5, 4.2, 3.2), b.oval(61.5, 45.5, 4.2, 3.2))
    scrub = union(b.oval(38, 64, 3.5, 3.4, 0.7), b.oval(57, 64, 3.5, 3.4, 0.7))
    b.coat("earth", ruins)
    b.coat("paving", b.oval(35, 45, 2.5, 1.6), b.oval(60.5, 45, 2.5, 1.6))
    b.coat("scrub", scrub)
    b.coat("road", overlap(road, 1 - river))
    b.weather(road, ruins, scrub, strength=0.3)
    b.coat("water", river)
    shallows = overlap(river + 0.2, b.oval(48, 54, 9, 3.5, 0.05))
    b.tint("deep", 0.8 * ramp(river, 0.6, 2.8) * ramp(shallows, -0.5, -4))
    b.coat("ford", shallows)
    meadow = -union(river, road, woods) - 1
    b.strew("flowers", meadow, 0.025)
    b.strew("tufts", meadow, 0.05)
    b.strew("reeds", overlap(river + 0.9, 0.1 - river, -road - 1.5), 0.5)
    b.strew("blocks", ruins, 0.4)
    b.stand("bushes", scrub, spacing=0.7)
    b.fence("wall", [(31, 46), (31, 43), (37, 43), (37, 47)], [(58, 47), (58, 43), (64, 43), (64, 46)])
    b.build(("bridge", 44, 34))
    b.woods("oaks", woods)
    b.zone("west", 2, 14, 24, 58)
    b.zone("east", 72, 14, 94, 58)
    b.zone("bridge", 44, 34, 52, 38)
    b.zone("ford", 44, 51, 52, 57)
    return b


def green() -> Board:
    b = Board("green", 48, 36, "grass")
    road = union(
        b.strip(2.6, (-3, 19), (10, 20), (24, 17), (38, 18), (51, 16)),
        b.strip(2, (24, 18), (25, 10), (23, 4), (24, -3)),
    )
    pond = b.oval(31, 29.5, 3.6, 2.4, 0.2)
    woods = union(b.oval(2, 1, 7, 5), b.oval(46, 35, 7, 5))
    paths = b.strip(1.4, (17, 7), (20, 8), (24, 8)), b.strip(1.4, (30, 7), (28, 9), (24, 9))
    yards = union(*paths, b.oval(17.5, 6.5, 3.6, 2), b.oval(30.5, 6.5, 3.6, 2), b.oval(17, 31, 3, 3))
    b.coat("earth", yards)
    b.coat("road", road)
    b.weather(road, yards, strength=0.3)
    b.coat("water", pond)
    b.tint("deep", 0.6 * ramp(pond, 0.5, 2.4))
    meadow = -union(road, pond, woods) - 1
    b.strew("flowers", meadow, 0.06)
    b.strew("tufts", meadow, 0.06)
    b.strew("reeds", overlap(pond + 0.9, 0.1 - pond), 0.5)
    b.fence(
        "hedge",
        [(12, 1), (12, 10), (17, 10)],
        [(36, 1), (36, 10), (31, 10)],
        [(12, 34), (12, 26), (20, 26)],
        [(37, 29), (37, 25), (33, 25)],
    )
    b.build(("cottage", 15, 3), ("cottage", 28, 3), ("hut", 15, 29), ("well", 21, 9), ("garden", 20, 30))
    b.woods("oaks", woods)
    b.zone("west", 1, 11, 11, 27)
    b.zone("east", 37, 11, 47, 25)
    b.zone("green", 18, 12, 30, 24)
    return b


def ridge() -> Board:
    """Woods on both flanks funnel an attack from the east through the mud and up to the hedges."""
    b = Board("ridge", 144, 96, "grass")
    slope = b.area((17, 14), (34, 8), (47, 18), (45, 48), (48, 78), (35, 88), (17, 82), (20, 48), wander=0.5)
    crest = b.area((24, 21), (33, 16), (40, 23), (38, 48), (41, 73), (33, 80), (24, 75), (27, 48))
    road = b.strip(3.4, (-3, 45), (20, 47), (40, 48), (58, 48), (80, 52), (106, 47), (126, 50), (147, 47))
    mud = union(b.area((60, 20), (73, 17), (79, 36), (77, 58), (80, 76), (66, 80), (59, 62), (62, 42), wander=1.3))
    woods = union(
        b.oval(66, 2, 22, 11, 0.9),
        b.oval(68, 95, 23, 11, 0.9),
        b.oval(2, 2, 11, 8),
        b.oval(136, 93, 13, 7),
        b.oval(104, 9, 5, 4),
    )
    b.coat("earth", b.oval(100, 82, 7, 4))
    b.coat("mud", mud)
    b.tint("lush", ramp(mud, -4, 0) * (0.5 + 0.4 * b.noise(1.5, "rushes")))
    b.weather(mud, strength=0.8)
    b.coat("road", road)
    b.weather(road, strength=0.3)
    b.hills(union(slope, b.oval(128, 24, 10, 7)), crest)
    meadow = -union(road, mud, woods) - 1
    b.strew("flowers", meadow, 0.02)
    b.strew("tufts", meadow, 0.05)
    b.strew("reeds", overlap(mud + 1, -road - 1), 0.2)
    b.fence(
        "hedge",
        [(50, 17), (50, 28)],
        [(50, 33), (50, 43)],
        [(50, 52), (50, 62)],
        [(50, 67), (50, 79)],
        [(90, 6), (90, 19), (101, 19)],
        [(106, 19), (113, 19), (113, 3)],
        [(92, 87), (92, 75), (99, 75)],
        [(104, 75), (113, 75), (113, 90)],
    )
    b.build(("barn", 95, 78), ("house", 105, 80), ("garden", 96, 85), ("wheat", 91, 11))
    b.build(("plough", 115, 68), ("wheat", 115, 77))
    b.woods("oaks", woods)
    b.zone("west", 8, 16, 48, 80)
    b.zone("east", 114, 14, 142, 82)
    b.zone("ridge", 28, 24, 38, 72)
    return b


def camp() -> Board:
    b = Board("camp", 72, 54, "grass")
    yard = b.box(35, 13, 63, 39)
    road = b.strip(3, (-3, 35), (10, 33), (22, 27), (32, 27), (49, 27), (50, 32), (50, 44), (54, 50), (55, 57))
    woods = union(b.oval(12, 12, 15, 13, 0.7), b.oval(15, 49, 16, 9, 0.7), b.oval(71, 0, 9, 6))
    scrub = union(b.oval(34, 4, 6, 3, 0.7), b.oval(66, 48, 4, 3.5, 0.7))
    b.coat("earth", overlap(yard + 0.5, b.oval(49, 25, 15, 13, 1.4)))
    b.coat("paving", b.oval(55, 19.5, 4.5, 2.4))
    b.coat("scrub", scrub)
    b.coat("road", road)
    b.weather(road, yard, scrub)
    b.stand("bushes", scrub, spacing=0.7)
    b.strew("tufts", -union(road, woods, yard) - 1, 0.08)
    b.strew("flowers", -union(road, woods, yard) - 1, 0.02)
    b.strew("straw", overlap(yard - 1, -road - 1), 0.06)
    b.fence(
        "palisade",
        [(34, 24), (34, 12), (63, 12), (63, 39), (52, 39)],
        [(34, 29), (34, 39), (47, 39)],
    )
    b.build(
        ("manor", 50, 13),
        ("barn", 35, 13),
        ("tent", 60, 24),
        ("tent", 60, 30),
        ("cottage", 35, 35),
        ("well", 46, 19),
    )
    b.build(*(("tower", x, y) for x in (32, 63) for y in (10, 39)))
    b.woods("oaks", woods)
    b.zone("west", 1, 6, 22, 50)
    b.zone("east", 36, 20, 60, 35)
    b.zone("yard", 40, 21, 58, 35)
    b.zone("woods", 6, 6, 21, 19)
    return b


def lair() -> Board:
    """Three lanes lead to the lair, each wide enough for a 6" base."""
    b = Board("lair", 72, 54, "moor")
    tarn = b.oval(20, 46, 7.5, 4.4, 0.6)
    crags = union(
        b.area(
            (52, -6),
            (80, -6),
            (80, 60),
            (56, 60),
            (58, 49),
            (69, 42),
            (70, 27),
            (69, 12),
            (56, 5),
            wander=0.4,
        ),
        b.oval(39, 16.5, 5, 3.5),
        b.oval(39, 37.5, 5, 3.5),
        b.oval(24, -1, 9, 4.5),
    )
    scree = union(overlap(crags + 1.6 + 0.9 * b.noise(2, "scree"), 2 - crags), b.oval(28, 16, 5, 2.6, 0.5))
    woods = union(b.oval(3, 2, 8, 7), b.oval(2, 52, 6, 6))
    b.coat("earth", b.oval(59, 27, 7, 7, 0.7))
    b.weather(b.oval(59, 27, 7, 7, 0.7), strength=1.1)
    b.coat("scree", scree)
    b.hills(b.oval(61, 27, 14, 15), b.oval(61, 27, 9, 9, 0.3))
    b.coat("hoard", b.oval(64, 27, 1.7, 2.4, 0.5))
    b.coat("water", tarn)
    b.tint("deep", ramp(tarn, 0.4, 3.2))
    b.strew("straw", -union(scree, crags, tarn, woods, b.oval(60, 27, 9, 9)) - 1, 0.07)
    b.strew("pebbles", -union(crags, tarn, woods) - 1, 0.05)
    b.strew("reeds", overlap(tarn + 0.9, 0.1 - tarn), 0.35)
    b.strew("bones", b.oval(57, 27, 9, 9), 0.12)
    b.strew("gold", b.oval(63, 27, 4.5, 5), 0.7)
    b.strew("blocks", scree - 0.3, 0.5)
    b.crags(crags)
    b.woods("pines", woods)
    b.zone("west", 2, 12, 16, 40)
    b.zone("east", 48, 16, 66, 38)
    b.zone("lair", 54, 21, 66, 33)
    return b


def desert() -> Board:
    b = Board("desert", 96, 72, "red-sand", dark="rust")
    mesa = b.oval(47, 7, 15, 8.5, 0.5)
    face = overlap(mesa + 1.4, 1.2 - mesa, abs(b.y - 7) - 3)
    cliffs = overlap(face, union(4 - b.y, abs(b.x - 47.5) - 7))
    crags = union(cliffs, b.oval(27, 60, 3.4, 2.4), b.oval(69, 61, 3.4, 2.4), b.oval(46, 70, 6, 2.6))
    crags = union(crags, b.oval(24, 19, 2, 1.8, 0.2), b.oval(72, 18, 2, 1.8, 0.2))
    city = b.box(31, 24, 65, 56)
    streets = union(b.box(40, 33, 56, 47), b.box(27, 37, 69, 43), b.box(45, 23, 51, 58))
    rubble = union(face, crags + 1 + 0.6 * b.noise(1.6, "talus"), b.oval(37, 30, 2.4, 2), b.oval(59, 50, 2.4, 2))
    b.tint("moss", (0.3 + 0.36 * b.noise(3.5, "moss") + 0.22 * b.noise(1, "moss")) * ramp(mesa, 0, -3))
    floors = overlap(city - 2.5, 1.3 * b.noise(1.5, "floors") - 0.2)
    b.coat("paving", streets + 0.6 * b.noise(1.1, "drift"), floors)
    b.tint("rust", ramp(city, -6, 0) * (0.45 + 0.4 * b.noise(1.4, "dust")))
    b.coat("rubble", rubble)
    b.hills(mesa + 1, mesa - 1.2)
    b.strew("red-blocks", rubble - 0.3, 0.45)
    b.strew("red-blocks", overlap(city, -streets), 0.12)
    b.strew("red-pebbles", -union(crags, streets), 0.07)
    b.strew("bones", -union(crags, city), 0.002)
    half = [
        [(33, 34), (33, 26), (38, 26)],
        [(42, 26), (42, 30)],
        [(33, 45), (37, 45)],
        [(33, 45), (33, 49)],
        [(37, 54), (42, 54), (42, 50)],
        *([(x, y)] for x in (41, 44) for y in (34, 45)),
    ]
    b.fence("red-wall", *half, *([(95 - x, 79 - y) for x, y in run] for run in half))
    b.build(("dome", 31, 52), ("dome", 61, 24))
    b.crags(crags, red=True)
    b.zone("west", 2, 22, 20, 58)
    b.zone("east", 76, 22, 94, 58)
    b.zone("plaza", 42, 35, 54, 45)
    return b


def coast() -> Board:
    b = Board("coast", 96, 72, "grass")
    shore = (
        (34, -12),
        (35, 3),
        (31, 9),
        (20, 9),
        (18, 17),
        (23, 23),
        (34, 23),
        (37, 36),
        (36, 52),
        (31, 64),
        (29, 84),
    )
    sea = b.area(*shore, (-40, 110), (-40, -40), wander=0.2)
    beach = overlap(sea + 1 + 6.5 * ramp(b.y, 21, 31) * ramp(b.y, 72, 58) + 0.4 * b.noise(2, "dunes"), 2 - sea)
    road = union(
        b.strip(3, (42, 42), (52, 41), (64, 40), (78, 37), (99, 38)),
        b.strip(2, (61, 40), (60, 27), (50, 18), (38, 16)),
    )
    woods = union(b.oval(82, 4, 15, 8, 0.7), b.oval(76, 69, 12, 7, 0.7))
    rocks = union(b.oval(31, 4, 1.8, 1.6, 0.2), b.oval(29, 69, 2.4, 1.8, 0.2))
    b.coat("earth", b.oval(61, 40, 9, 7, 0.8))
    scrub = union(b.oval(47, 61, 4, 4, 0.7), b.oval(47, 6, 5, 3, 0.7))
    b.coat("scrub", scrub)
    b.coat("road", road)
    b.coat("sand", beach)
    b.tint("dry", ramp(beach, -2.5, 0) * (0.5 + 0.4 * b.noise(1.2, "drift")))
    b.hills(union(overlap(b.oval(28, 16, 13, 8), -sea - 0.9), b.oval(86, 52, 7, 5)))
    b.weather(overlap(road, -beach), scrub, strength=0.3)
    b.coat("sea", sea)
    b.tint("deep", ramp(sea + 0.7 * b.noise(2.5, "shelf"), 0, 8))
    b.tint("deep", ramp(sea + 2 * b.noise(3, "trench"), 6, 26))
    meadow = -union(sea, beach, road, woods) - 1
    b.strew("flowers", meadow, 0.02)
    b.strew("tufts", meadow, 0.05)
    b.strew("straw", overlap(beach + 1, 1.5 - beach, -sea - 2, -road - 1), 0.4)
    b.strew("pebbles", overlap(beach, -sea - 1), 0.07)
    b.stand("bushes", scrub, spacing=0.7)
    b.fence(
        "hedge",
        [(65, 27), (73, 27), (73, 33)],
        [(53, 50), (53, 53), (60, 53)],
        [(65, 53), (72, 53), (72, 46)],
    )
    b.build(("cottage", 52, 32), ("barn", 64, 30), ("hut", 54, 45), ("cottage", 64, 46), ("well", 59, 44))
    b.build(("garden", 55, 49), ("wheat", 64, 19), ("plough", 54, 55))
    b.crags(rocks)
    b.woods("pines", woods)
    b.zone("west", 37, 28, 48, 56)
    b.zone("east", 76, 18, 94, 58)
    b.zone("sea", 2, 26, 28, 64)
    b.zone("beach", 38, 30, 43, 54)
    b.zone("headland", 21, 12, 31, 20)
    b.zone("village", 52, 30, 72, 50)
    b.zone("inland", 76, 18, 94, 58)
    return b


def plain() -> Board:
    """The stream can be waded anywhere, so that no army is ever cut off."""
    b = Board("plain", 72, 48, "savannah")
    stream = b.strip(2.2, (14, 52), (22, 43), (31, 45), (39, 40), (49, 44), (58, 42), (64, 52))
    woods = union(b.oval(17, 5, 4.5, 3.2), b.oval(56, 5, 4.5, 3.2), b.oval(8, 43, 4, 3), b.oval(68, 42, 3.5, 3))
    b.tint("lush", 0.9 * ramp(union(stream, woods), -5, 0))
    b.hills(b.oval(36, 6.5, 8, 4.5))
    b.tint("rust", 0.1 + 0.25 * b.noise(2.5, "bare") + 0.15 * b.noise(0.9, "bare"))
    scrub = union(b.oval(40, 46, 4, 2), b.oval(3, 3, 4, 3))
    b.coat("scrub", scrub)
    b.coat("stream", stream)
    b.strew("straw", -union(stream, woods) - 1, 0.12)
    b.strew("pebbles", -union(stream, woods) - 1, 0.01)
    b.strew("reeds", overlap(stream + 1, -stream), 0.35)
    b.stand("bushes", scrub, spacing=0.7)
    b.woods("acacias", woods)
    b.zone("west", 2, 11, 18, 37)
    b.zone("east", 54, 11, 70, 37)
    return b


BATTLEFIELDS = (ford, green, ridge, camp, lair, desert, coast, plain)
