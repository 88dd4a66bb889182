"""What each map shows, in words and as a formula, for the agent's measure."""

from __future__ import annotations

from cogeo_core.drawing.quantities import discounts
from cogeo_core.solver import Agent

_INFORMATION = {
    "inforl": "The bits an agent spends on its way to the goal by not moving at random.",
    "to_go": (
        "The bits an agent spends on its way to the goal by straying from its habit q, plus the "
        "bits in where each move lands, against a guess among all n states."
    ),
    "relevant": (
        "Relevant Information is one number for the policy: what a single move tells of the state "
        "it is made in. It is the mean of this map, with the n states equally likely."
    ),
}
_HABITUAL = (
    "The bits an agent spends on its way to the goal by acting on where it is, and not from habit."
)
_WEIGHTINGS = {
    "live": "weighted by where it spends its time",
    "pooled": "over all the steps of all trips",
    "uniform": "with all states counted alike",
}
_RISK_ATTITUDES = (
    " This agent is risk-averse: it gives extra weight to costly slips, which raises the cost.",
    " This agent is risk-seeking: it gives extra weight to lucky slips, which lowers the cost.",
)


def explain(key: str, agent: Agent) -> tuple[str, list[str]]:
    """A few sentences on the quantity `key`, and its formulas."""
    ways = {"information": _information, "free_energy": _free_energy, "steps": _steps}
    text, formulas = ways.get(key, _live)(agent)
    if discounts(agent):
        text += f" Each step counts γ = {agent.discount:g} times as much as the one before."
    return text, formulas


def policy_formula(agent: Agent) -> str:
    if agent.measure == "relevant":
        return "π(a|s) ∝ q(a) 2^{−β E[c − V(s′)]}"
    return "π(a|s) = q(a) 2^{−β (Q(s, a) − F(s))}"


def _gamma(agent: Agent) -> str:
    return "γ " if discounts(agent) else ""


def _habit(agent: Agent) -> str:
    if agent.measure == "inforl":
        return "The habit q is held uniform."
    if agent.prior is not None:
        return "One habit q is held fixed for all goals."
    return f"The habit q is the agent’s average move, {_WEIGHTINGS[str(agent.weighting)]}."


def _information(agent: Agent) -> tuple[str, list[str]]:
    text = f"{_INFORMATION.get(agent.measure, _HABITUAL)} {_habit(agent)}"
    choice = "log_{2} π(a|s) ⁄ q(a)"
    if agent.measure == "relevant":
        return text, [f"I(S; A) = (1/n) Σ_{{s}} Σ_{{a}} π(a|s) {choice}"]
    landing = " + E log_{2} n P(s′|s, a)" if agent.measure == "to_go" else ""
    return text, [f"I(s) = Σ_{{a}} π(a|s) [ {choice}{landing} + {_gamma(agent)}E I(s′) ]"]


def _free_energy(agent: Agent) -> tuple[str, list[str]]:
    if agent.measure == "relevant":
        text = (
            "The steps to the goal, plus the bits of the first decision alone at 1/β steps each. "
            "Later decisions are not charged for, so this is no distance."
        )
        return text, ["F(s) = −V(s) + (1/β) Σ_{a} π(a|s) log_{2} π(a|s) ⁄ q(a)"]
    text = (
        "The whole cost of reaching the goal: the steps walked, plus the bits used at 1/β steps "
        "each. The policy makes it as small as it can be for the given habit; another habit may "
        "do better (see Look closer, Solutions)."
    )
    outcome = f"c + {_gamma(agent)}F(s′)"
    action = f"E[{outcome}]"
    if agent.environment_beta:
        text += _RISK_ATTITUDES[agent.environment_beta > 0]
        action = f"−(1/β_{{env}}) log_{{2}} E 2^{{−βₑₙᵥ ({outcome})}}"
    if agent.measure == "to_go":
        action += " + (1/β) E log_{2} n P(s′|s, a)"
    return text, ["F(s) = −(1/β) log_{2} Σ_{a} q(a) 2^{−β Q(s, a)}", f"Q(s, a) = {action}"]


def _steps(agent: Agent) -> tuple[str, list[str]]:
    text = (
        "What the agent’s moves cost on average: 1 for a step, unless the world gives it another "
        "cost, and the bump cost for a bump. It exceeds the shortest path when the agent saves "
        "on information."
    )
    if agent.environment_beta:
        text += " Slips are counted at their true chances."
    return text, [f"−V(s) = Σ_{{a}} π(a|s) E[c − {_gamma(agent)}V(s′)]"]


def _live(_: Agent) -> tuple[str, list[str]]:
    text = (
        "Where a travelling agent spends its time, averaged over all starts. N counts the visits "
        "to s from start i."
    )
    return text, ["p(s) = mean_{i} N(i, s) ⁄ Σ_{s′} N(i, s′)"]
