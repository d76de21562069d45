"""Plans a week's rota, mends it after an illness, and explains why a second one leaves no plan."""

import csv
from pathlib import Path

import queenside as qs

DAYS = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"]


def read(name):
    with open(Path(__file__).parent / "data" / name, newline="", encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


staff, wishes = read("staff.csv"), read("wishes.csv")
names = [person["name"] for person in staff]
seniors = [row for row, person in enumerate(staff) if person["senior"] == "yes"]

model = qs.Model()
works = model.bool_vars((len(staff), len(DAYS)))
for day, title in enumerate(DAYS):
    model.add(works[:, day].sum() == 4, name=f"four on {title}")
    model.add(works[seniors, day].any(), name=f"a senior on {title}")
for row, person in enumerate(staff):
    model.add(works[row].sum() <= int(person["most_days"]), name=f"{person['name']}'s contract")
for wish in wishes:
    is_off = ~works[names.index(wish["name"]), DAYS.index(wish["day_off"])]
    model.prefer(is_off, weight=int(wish["weight"]), name=f"{wish['name']} off on {wish['day_off']}")


def show(title, answer, before=None):
    """A table in which + and - mark the changes."""
    table = answer.solution[works]
    old = table if before is None else before.solution[works]
    print(f"{title:8}", *DAYS)
    for name, new_days, old_days in zip(names, table, old, strict=True):
        print(f"{name:8}", *(f"{'.+-x'[2 * was + now]:>3}" for now, was in zip(new_days, old_days, strict=True)))
    print(f"Wishes not met: {', '.join(answer.broken) or 'none'}\n")


def fall_ill(name, days):
    model.add(~works[names.index(name), [DAYS.index(day) for day in days]], name=f"{name} is ill")


plan = qs.solve(model, time_limit=10)
show("Planned", plan)

fall_ill("Bea", ["Tue", "Wed", "Thu"])
mended = qs.solve(model, start=plan.solution, fewest_changes=True, time_limit=10)
show("Mended", mended, before=plan)

fall_ill("Ada", ["Thu"])
fall_ill("Cem", ["Thu", "Fri"])
if qs.solve(model, start=mended.solution, time_limit=10).status == "none":
    print(qs.explain(model, time_limit=10))
