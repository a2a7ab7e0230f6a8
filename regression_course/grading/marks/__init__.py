"""Keep a term's marks, and write them out.

The ``ledger`` is the one record, and ``first_format`` fills it from an older folder.
``by_hand`` reads the instructor's own marks, and ``marksheet`` adds everything up. From
that, ``saving`` writes the ``reports``, the ``page`` of written answers and the ``upload``.
"""
