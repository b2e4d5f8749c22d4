from datetime import timedelta
from pathlib import Path
from urllib.parse import urlsplit

import django_stubs_ext
from csp.constants import NONE, SELF

from casino import environment
from core.wire import MAX_MESSAGE_BYTES

django_stubs_ext.monkeypatch()  # so that Django's and DRF's classes take the type arguments that mypy wants

CASINO_HOME = environment.home()
CASINO_URL = environment.public_url()  # If this is empty, `serve` puts the address that it listens on.
CASINO_PLAYER_RATE = environment.player_rate()
CASINO_PROXIES = environment.proxies(CASINO_URL)
CASINO_METRICS_TOKEN = environment.metrics_token()
REDIS_URL = environment.redis_url()

DEBUG = False
SECRET_KEY = environment.secret_key(CASINO_HOME)
DATABASES = {"default": environment.database(CASINO_HOME)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
TIME_ZONE = "UTC"
LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("hi", "हिन्दी")]
LOCALE_PATHS = [Path(__file__).parent / "locale"]
LANGUAGE_COOKIE_AGE = 365 * 86_400

INSTALLED_APPS = [
    "casino",
    "lobby",
    "reference",
    "backoffice",
    "hilo",
    "baccarat",
    "teenpatti",
    "pages",
    "sockets",
    "wallet",
    "fairness",
    "partners",
    "core",
    "unfold.apps.BasicAppConfig",
    "backoffice.apps.Admin",
    "auditlog",
    "axes",
    "django_otp",
    "django_otp.plugins.otp_totp",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "drf_spectacular_sidecar",
]

# Pages and the admin. The token API needs none of this: see `casino.lean`.
ROOT_URLCONF = "casino.urls"
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "pages.frames.cookieless",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django_otp.middleware.OTPMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "csp.middleware.CSPMiddleware",
    "axes.middleware.AxesMiddleware",
    "pages.outages.OutageMiddleware",
]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]
STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True

ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
if CASINO_URL:
    ALLOWED_HOSTS.append(urlsplit(CASINO_URL).netloc.removesuffix(f":{urlsplit(CASINO_URL).port}"))
    CSRF_TRUSTED_ORIGINS = [CASINO_URL]
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = CASINO_URL.startswith("https:")
SECURE_SSL_HOST = urlsplit(CASINO_URL).netloc
SECURE_HSTS_SECONDS = 365 * 86_400  # Sent only over TLS.
SECURE_HSTS_INCLUDE_SUBDOMAINS = True
# Preloading writes a whole registered domain into browsers, all but for good. Only its owner can ask for that.
SILENCED_SYSTEM_CHECKS = ["security.W021"]
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if SESSION_COOKIE_SECURE else None  # Browsers heed it only over TLS.
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {"default-src": [SELF], "base-uri": [NONE], "form-action": [SELF], "frame-ancestors": [NONE]}
}
CORS_EXPOSE_HEADERS = ["Retry-After"]
DATA_UPLOAD_MAX_MEMORY_SIZE = MAX_MESSAGE_BYTES
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "NumericPassword", "UserAttributeSimilarity")
]

# The admin.
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
LOGIN_REDIRECT_URL = "admin:index"
SESSION_COOKIE_AGE = 12 * 3600
FORMAT_MODULE_PATH = "backoffice.formats"
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]  # By name alone, a stranger could keep an owner out.
AXES_LOCKOUT_CALLABLE = "backoffice.site.locked_out"
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_SENSITIVE_PARAMETERS = [
    "username",
    "code",
    "old_password",
    "new_password1",
    "new_password2",
    "csrfmiddlewaretoken",
]
AXES_ENABLE_ADMIN = False
OTP_TOTP_ISSUER = "Casino"
AUDITLOG_LOGENTRY_MODEL = "partners.Change"
AUDITLOG_STORE_JSON_CHANGES = True
UNFOLD = {
    "SITE_TITLE": "Casino back office",
    "SITE_HEADER": "Back office",
    "SITE_SYMBOL": "playing_cards",
    "SITE_FAVICONS": [{"rel": "icon", "href": "/static/pages/logo.svg"}],
    "SIDEBAR": {"navigation": "backoffice.site.sidebar"},
    "ACCOUNT": {
        "navigation": [
            {"title": "Change password", "link": "/admin/password_change/"},
            {"title": "Two-factor", "link": "/admin/two-factor/"},
        ]
    },
    "COLORS": {
        "primary": {
            weight: f"oklch({lightness}% {chroma} 168)"
            for weight, lightness, chroma in zip(
                ("50", "100", "200", "300", "400", "500", "600", "700", "800", "900", "950"),
                (97, 94, 89, 83, 76, 70, 50, 44, 38, 33, 26),
                (0.02, 0.05, 0.08, 0.12, 0.14, 0.14, 0.1, 0.09, 0.08, 0.06, 0.05),
                strict=True,
            )
        }
    },
}

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [],
    "DEFAULT_PARSER_CLASSES": [],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "UNAUTHENTICATED_USER": None,
}
SPECTACULAR_SETTINGS = {"OAS_VERSION": "3.1.0", "COMPONENT_SPLIT_REQUEST": True, "POSTPROCESSING_HOOKS": []}

CHANNEL_LAYERS = {
    "default": {"BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer", "CONFIG": {"hosts": [REDIS_URL]}}
    if REDIS_URL
    else {"BACKEND": "channels.layers.InMemoryChannelLayer", "CONFIG": {"capacity": 1000, "group_expiry": 10**9}}
}
CELERY_BROKER_URL = REDIS_URL or "memory://"
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_HIJACK_ROOT_LOGGER = False

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"lines": {"()": "casino.logs.Lines"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "lines"}},
    # Below WARNING, uvicorn would log each socket's address, and the token in it.
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        "django.request": {"level": "ERROR"},
        "django.security.DisallowedHost": {"level": "CRITICAL"},  # Its page gives the remedy.
        "channels_redis": {"level": "CRITICAL"},  # a traceback each second while Redis is away, which we log ourselves
    },
}
