"""Figs. 3 and 6 of Archer et al. (2022), as vector PDFs in the current folder."""

import matplotlib.pyplot as plt

import cogeo_core as cg
from cogeo_core import plot

plt.rcParams.update({"font.size": 8, "axes.titlesize": 8, "pdf.fonttype": 42})

# Fig. 3: as information gets dearer, the corners draw together and the grid curls into a ball.
world = cg.GridWorld(11, 11, "moore")
figure, axes = plt.subplots(2, 4, figsize=(7.2, 4.2), layout="constrained")
for letter, beta, column in zip("ABCD", (100, 5, 0.3, 0.1), axes.T, strict=True):
    space = cg.solve_all(world, beta=beta)
    for dimensions, ax in zip((2, 3), column, strict=True):
        shape = cg.embed(space, dimensions)
        plot.shape(world, shape, ax, legend=ax is axes[1, 0]).set_anchor("N")
        ax.set_title(f"{letter}  β = {beta}, {dimensions}D, stress {shape.stress:.2f}")
figure.savefig("figure3.pdf")

# Fig. 6: two policies get the agent out of its corner far more cheaply than one.
world = cg.GridWorld(7, 7, "moore")
route = cg.infodesics(cg.solve_all(world, beta=0.01), start=0, goal=1, max_states=3)[0]
direct, first_leg = (cg.solve(world, goal, beta=0.01) for goal in (1, route.states[1]))
figure, (a, b, c, d) = plt.subplots(1, 4, figsize=(7.2, 2.6), layout="constrained")
plot.route(world, route, a).set(title=f"A  {route.path} saves {-route.gap:.0%}", anchor="S")
plot.policy(direct, "information", b).set_title("B  Goal 1")
plot.policy(direct, "free_energy", c).set_title(f"C  Goal 1: F(0) = {direct.free_energy[0]:.1f}")
plot.policy(first_leg, "free_energy", d, limits=(0, direct.free_energy.max()))
d.set_title(f"D  Goal {first_leg.goal}: F(0) = {first_leg.free_energy[0]:.1f}")
figure.savefig("figure6.pdf")
