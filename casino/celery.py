"""With REDIS_URL set, `celery -A casino worker --beat` does the slow timed work in place of the servers."""

import os

import django
from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "casino.settings")
django.setup()

from casino.timers import timers

app = Celery("casino")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.conf.beat_schedule = {
    # A run that no worker took in time is dropped: the next one does its work.
    timer.task: {"task": timer.task, "schedule": timer.every_seconds, "options": {"expires": timer.every_seconds}}
    for timer in timers()
    if timer.task
}
