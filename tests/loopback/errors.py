"""Discord's refusals, with its own statuses and codes."""

from typing import NamedTuple


class Error(NamedTuple):
    status: int
    code: int
    message: str


UNAUTHORIZED = Error(401, 0, "401: Unauthorized")
NOT_FOUND = Error(404, 0, "404: Not Found")
RATE_LIMITED = Error(429, 0, "You are being rate limited.")
SERVER_ERROR = Error(500, 0, "500: Internal Server Error")
BAD_GATEWAY = Error(502, 0, "502: Bad Gateway")
UNAVAILABLE = Error(503, 0, "503: Service Unavailable")
UNKNOWN_CHANNEL = Error(404, 10003, "Unknown Channel")
UNKNOWN_GUILD = Error(404, 10004, "Unknown Guild")
UNKNOWN_MEMBER = Error(404, 10007, "Unknown Member")
UNKNOWN_MESSAGE = Error(404, 10008, "Unknown Message")
UNKNOWN_EMOJI = Error(404, 10014, "Unknown Emoji")
UNKNOWN_WEBHOOK = Error(404, 10015, "Unknown Webhook")
UNKNOWN_INTERACTION = Error(404, 10062, "Unknown interaction")
TOO_MANY_EMOJIS = Error(400, 30008, "Maximum number of emojis reached (2000)")
TOO_MANY_EDITS = Error(429, 30046, "Maximum number of edits to messages older than 1 hour reached.")
TOO_LARGE = Error(413, 40005, "Request entity too large")
ALREADY_ACKNOWLEDGED = Error(400, 40060, "Interaction has already been acknowledged.")
MISSING_ACCESS = Error(403, 50001, "Missing Access")
EMPTY_MESSAGE = Error(400, 50006, "Cannot send an empty message")
MISSING_PERMISSIONS = Error(403, 50013, "Missing Permissions")
EXPIRED_TOKEN = Error(401, 50027, "Invalid Webhook Token")
THREAD_ARCHIVED = Error(400, 50083, "Thread is archived")


class Rejected(Exception):
    def __init__(self, error):
        super().__init__(error.message)
        self.error = error


def require(condition, error):
    """Rejects the call unless `condition` holds. A string says what was wrong with the body (50035)."""
    if not condition:
        raise Rejected(Error(400, 50035, f"Invalid Form Body: {error}") if isinstance(error, str) else error)
