"""The inside of ``check``: how an answer is compared, and how a miss is explained.

``comparing`` decides whether a result is right, and ``drawings`` reads one off a figure.
For a miss, ``mending`` looks for one small change to the code that makes it right,
``relations`` for a plain link to the right result, and ``shrinking`` for a small input that
shows the fault. ``errors`` puts common exceptions in plain words. ``results`` holds the
rule for rounding, and ``trial`` joins all these up for an answer that is a function.
``replaying`` keeps one answer from spoiling the next. ``forms`` serves a private set, which has
no answers to hand.
"""
