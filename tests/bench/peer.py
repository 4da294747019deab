"""Times MAgent2's battle_v4 with random actions, and prints JSON. battles.py runs it in an environment of its own.

    python peer.py MAP_SIZE SECONDS

Resetting an episode and choosing the actions are left off the peer's clock.
"""

import json
import sys
import time

import numpy as np
from magent2.environments import battle_v4


def parallel_api(env, dice, seconds):
    """Agent-steps a second through PettingZoo's interface, which builds every agent's observation."""
    choices = env.action_space(env.possible_agents[0]).n
    steps = spent = 0
    env.reset(seed=1)
    while spent < seconds:
        if not env.agents:
            env.reset()
        actions = dict(zip(env.agents, dice.integers(choices, size=len(env.agents)).tolist(), strict=True))
        start = time.process_time()
        env.step(actions)
        spent += time.process_time() - start
        steps += len(actions)
    return steps / spent


def bare_core(env, dice, seconds):
    """Agent-steps a second in the C++ engine alone: it moves, attacks and clears the dead, and observes nothing."""
    world, choices = env.env, env.action_space(env.possible_agents[0]).n
    steps = spent = 0
    while spent < seconds:
        env.reset()
        script = dice.integers(choices, size=(100, env.max_num_agents), dtype=np.int32)
        start, over = time.process_time(), False
        for cycle in range(env.max_cycles):
            first = 0
            for team in env.handles:
                alive = world.get_num(team)
                world.set_action(team, script[cycle % len(script), first : first + alive])
                first += alive
            over = world.step()
            world.clear_dead()
            steps += first
            if over or (cycle % 16 == 15 and spent + time.process_time() - start >= seconds):
                break
        spent += time.process_time() - start
    return steps / spent


if __name__ == "__main__":
    battle, generator = battle_v4.parallel_env(map_size=int(sys.argv[1])), np.random.default_rng(1)
    rates = {way.__name__: way(battle, generator, float(sys.argv[2])) for way in (parallel_api, bare_core)}
    print(json.dumps(rates | {"agents": battle.max_num_agents}))
