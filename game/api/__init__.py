"""What `import game` offers: the commands' answers as plain data, and a match to play from Python.

Import these from `game` itself. Where each of them lives is internal.
"""

from game.api.arguments import load_scenario as load_scenario
from game.api.armies import new_army as new_army
from game.api.armies import show_army as show_army
from game.api.battles import begin as begin
from game.api.battles import fight as fight
from game.api.battles import replay as replay
from game.api.campaigns import advance_campaign as advance_campaign
from game.api.campaigns import new_campaign as new_campaign
from game.api.campaigns import show_campaign as show_campaign
from game.api.campaigns import simulate_campaigns as simulate_campaigns
from game.api.maps import new_map as new_map
from game.api.playing import Battle as Battle
from game.api.playing import Match as Match
from game.api.studies import Interrupted as Interrupted
from game.api.studies import balance as balance
from game.api.studies import compare as compare
from game.api.studies import simulate as simulate
from game.core.faults import BadInput as BadInput
from game.core.faults import Refusal as Refusal
from game.core.orders import Order as Order
from game.core.orders import Target as Target
from game.core.scenario import Scenario as Scenario
