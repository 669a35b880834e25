"""Agents of three sizes chase the mouse among turning bars. Click to drop a pillar.

Run it with `python chase.py`. It needs pygame.
"""

import math
from dataclasses import dataclass

import pygame
import taut

SIZE = (900, 600)
SPEED = 3.0


@dataclass
class Agent:
    position: tuple[float, float]
    radius: float
    color: str
    path: taut.Path | None = None

    def step(self, world: taut.World, goal: tuple[float, float]) -> None:
        # With `nearest`, a bar pushes the agent aside, and a goal inside one is approached.
        self.path = world.path(self.position, goal, radius=self.radius, nearest=True)
        self.position = self.path.point_at(SPEED)


def draw(screen: pygame.Surface, world: taut.World, agents: list[Agent]) -> None:
    screen.fill("ivory")
    for obstacle in map(world.placed, world.ids):
        if isinstance(obstacle, taut.Circle):
            pygame.draw.circle(screen, "slategray", obstacle.center, obstacle.radius)
        elif isinstance(obstacle, taut.Polygon):
            pygame.draw.polygon(screen, "slategray", obstacle.rings[0])
    for agent in agents:
        if agent.path and agent.path.length > 0:
            pygame.draw.aalines(screen, agent.color, False, agent.path.points)
        pygame.draw.circle(screen, agent.color, agent.position, agent.radius)
    pygame.display.flip()


def main(frames: float = math.inf, frame_rate: int = 60) -> list[Agent]:
    screen, clock = pygame.display.set_mode(SIZE), pygame.time.Clock()
    world = taut.World(boundary=[[(0, 0), (SIZE[0], 0), SIZE, (0, SIZE[1])]])
    hubs = [(x, y) for x in (230, 450, 670) for y in (170, 430)]
    bars = {world.add_rectangle((-90, -12), (90, 12)): hub for hub in hubs}
    agents = [
        Agent((40, 100), 6, "orangered"),
        Agent((40, 300), 14, "dodgerblue"),
        Agent((40, 500), 26, "seagreen"),
    ]
    goal, frame = (840, 200), 0

    while frame < frames:
        for event in pygame.event.get():
            if event.type == pygame.QUIT:
                return agents
            if event.type == pygame.MOUSEMOTION:
                goal = event.pos
            if event.type == pygame.MOUSEBUTTONDOWN:
                world.add_circle(event.pos, 30)
        for number, (bar, hub) in enumerate(bars.items()):
            world.set_pose(bar, hub, angle=number + frame * 0.01)
        for agent in agents:
            agent.step(world, goal)
        draw(screen, world, agents)
        clock.tick(frame_rate)
        frame += 1
    return agents


if __name__ == "__main__":
    main()
