import os
from base64 import b64encode
from hashlib import sha256
from pathlib import Path
from urllib.parse import urlsplit

import environ
from django.conf import global_settings
from django.http.request import split_domain_port

from combat.rules import listed
from vtt.server.addresses import public_origin
from vtt.server.static_files import PLAIN_URL, import_map, versioned_url
from vtt.storage.backends import postgres, redis, sqlite
from vtt.storage.data_dir import data_dir, secret_key, uploads_folder
from vtt.web.rule_files import static_folders

env = environ.Env()

# A wheel carries templates/ and static/ inside the package; a checkout has them beside it.
_PACKAGE = Path(__file__).resolve().parent
ASSETS = _PACKAGE if (_PACKAGE / "static").is_dir() else _PACKAGE.parent

DATA_DIR = data_dir()
SECRET_KEY = secret_key(DATA_DIR)
DEBUG = False

# `play --lan` fills this in and allows them as hosts.
LAN_ADDRESSES: list[str] = []
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *env.list("VTT_ALLOWED_HOSTS", default=[])]

CREATE_PASSWORD = os.environ.get("VTT_CREATE_PASSWORD", "")  # `env` would expand a leading $
PUBLIC_URL = public_origin(env.str("VTT_PUBLIC_URL", ""))
PROXIES = max(0, env.int("VTT_PROXIES", 1 if PUBLIC_URL else 0))
TUNNEL_PATH = os.environ.get("VTT_TUNNEL_PATH", "")
# `SchemeMiddleware` sets this. No header can be spelt that way.
SCHEME_KEY = "vtt.scheme"
SECURE_PROXY_SSL_HEADER = (SCHEME_KEY, "https")
# Browsers reject this header, noisily, on the plain HTTP of a LAN.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if PUBLIC_URL else None
# Not "no-referrer", under which a browser's own forms have no `Origin` to check.
SECURE_REFERRER_POLICY = "same-origin"
if PUBLIC_URL:
    SECURE_SSL_HOST = urlsplit(PUBLIC_URL).netloc
    ALLOWED_HOSTS.append(split_domain_port(SECURE_SSL_HOST)[0])
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    # Either would bind the other sites of a home domain, and for longer than they can be undone.
    SECURE_HSTS_PRELOAD = env.bool("VTT_HSTS_PRELOAD", False)
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD or env.bool("VTT_HSTS_SUBDOMAINS", False)
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]  # which ask for those two

# 0 lifts a limit.
COMMANDS_PER_SECOND = env.int("VTT_COMMANDS_PER_SECOND", 60)
TABLES_PER_HOUR = env.int("VTT_TABLES_PER_HOUR", 300)
TABLE_DISK_MIB = env.int("VTT_TABLE_DISK_MIB", 4096)

INSTALLED_APPS = [
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django_htmx",
    "lucide",
    "ninja",
    "vtt",
]

MIDDLEWARE = [
    "csp.middleware.CSPMiddleware",
    "vtt.web.middleware.SchemeMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "vtt.web.middleware.CompressionMiddleware",
    "servestatic.middleware.ServeStaticMiddleware",
    "vtt.access.cookies.CookieMiddleware",
    "django.middleware.common.CommonMiddleware",
    "vtt.web.middleware.OriginMiddleware",
    "vtt.web.errors.TooLargeMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "vtt.web.errors.WrongMethodMiddleware",
]

ROOT_URLCONF = "vtt.web.urls"
ASGI_APPLICATION = "vtt.asgi.application"
APPEND_SLASH = False
USE_I18N = False
TIME_ZONE = "UTC"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "django.templatetags.static",
                "lucide.templatetags.lucide",
                "vtt.web.pages.tags",
            ],
        },
    }
]

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
DATABASES = {"default": sqlite(DATA_DIR / "battlemat.sqlite3")}
if env.str("DATABASE_URL", ""):
    DATABASES["default"] = postgres(env.str("DATABASE_URL"))

# With either of these, another process may write to a table that this one has open.
REDIS_URL = env.str("REDIS_URL", "")
SHARED = bool(REDIS_URL or env.str("DATABASE_URL", ""))
CHANNEL_LAYERS = {"default": redis(REDIS_URL, SECRET_KEY)} if REDIS_URL else {}

# Pages name the versioned address. At the plain one, a file is revalidated on each use.
STATIC_URL = PLAIN_URL
STATICFILES_DIRS = static_folders(ASSETS / "static", listed().values())
VERSIONED_URL = versioned_url(STATICFILES_DIRS)
IMPORT_MAP = import_map(VERSIONED_URL)
STORAGES = global_settings.STORAGES | {
    "staticfiles": {
        "BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage",
        "OPTIONS": {"base_url": VERSIONED_URL},
    }
}
SERVESTATIC_USE_FINDERS = True
SERVESTATIC_MAX_AGE = 0
SERVESTATIC_ALLOW_ALL_ORIGINS = False

# Cookies ignore the port, so two servers on one machine need different names.
_SERVER = sha256(f"cookie {SECRET_KEY}".encode()).hexdigest()[:8]
SESSION_COOKIE_NAME = f"battlemat_{_SERVER}"
SESSION_COOKIE_AGE = 400 * 24 * 3600  # the longest that browsers keep one
CSRF_COOKIE_NAME = "battlemat_csrf"
CSRF_FAILURE_VIEW = "vtt.web.errors.stale_form"

# Daphne's limit on a socket message, in both directions.
MAX_MESSAGE_BYTES = DATA_UPLOAD_MAX_MEMORY_SIZE = 1024 * 1024
# An upload is read by another process, so even a small one goes to a file.
FILE_UPLOAD_HANDLERS = ["django.core.files.uploadhandler.TemporaryFileUploadHandler"]
FILE_UPLOAD_TEMP_DIR = uploads_folder(DATA_DIR)
DATA_UPLOAD_MAX_NUMBER_FILES = 1

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "script-src": [
            "'self'",
            f"'sha256-{b64encode(sha256(IMPORT_MAP.encode()).digest()).decode()}'",
        ],
        "img-src": ["'self'", "data:"],
        "object-src": ["'none'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    }
}

# Errors only: a refused request is a warning, and is its sender's business.
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"discreet": {"()": "vtt.server.logs.Discreet"}},
    "handlers": {
        "console": {"class": "logging.StreamHandler", "level": "ERROR", "formatter": "discreet"}
    },
    "root": {"handlers": ["console"]},
    # A bad request is its sender's fault, and the sender is told why.
    "loggers": {"django.security": {"level": "CRITICAL"}},
}
