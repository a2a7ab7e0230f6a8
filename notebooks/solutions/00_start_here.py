"""The check in lesson 00."""

from helpers.exercises import Task

EXERCISES = [
    Task(
        id="00-in-dollars",
        inputs=lambda rng: (round(rng.uniform(1, 300), 1),),
        solution=lambda thousands: thousands * 1000,
        mistakes={
            "This is what dividing by 1000 gives. An amount in dollars should be a "
            "bigger number than the same amount in thousands.": lambda amount: amount / 1000,
            "The amount comes back unchanged, so it is still in thousands.": lambda a: a,
        },
        hints=[
            "A budget of 2 in the table means 2,000 dollars. What did you do to the 2?",
            "Only one character needs to change. Python multiplies with *.",
        ],
        takeaway="That is all there is to it. On to the course.",
    )
]
