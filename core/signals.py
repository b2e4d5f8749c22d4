"""What happened, for whoever counts it. None is sent for each bet."""

from django.dispatch import Signal

batch_played = Signal()  # size, seconds, waiting
slips_written = Signal()  # slips; sent before the commit
refused = Signal()  # code
