"""What actions do. Each language maps its verbs to these names, so the tables serve all of them."""

# Two different verbs of this set never name the same goal, however much else their requirements share.
CONTRARY = frozenset(
    "add, view, edit, delete, search, log in, log out, import, export, upload, download, approve, accept, reject, "
    "cancel, enable, disable, start, stop, open, close, lock, unlock, send, receive, buy, sell, print, archive, "
    "restore, subscribe, unsubscribe, publish, unpublish, assign, unassign, grant, revoke, check in, check out, "
    "block, unblock, hide, install, uninstall".split(", ")
)
QUERYING = frozenset({"view", "search", "list", "browse", "filter", "sort", "read", "download", "export", "log in"})
DERIVING = frozenset({"notify", "alert", "remind", "receive", "send", "generate", "calculate", "print", "compare"})
STORING = frozenset(
    "add, register, record, enter, submit, upload, import, define, manage, maintain, save, write, post, place, book, "
    "edit, delete".split(", ")
)
CREATING = frozenset(
    "add, register, record, enter, submit, upload, import, define, save, write, post, place, make, issue, raise, "
    "file, log, open, set up, schedule, request, report, send, leave, give, take, capture, publish, duplicate, "
    "generate, draft, compose, insert, provide, specify, attach, propose, plan, build, invite".split(", ")
)
DELETING = frozenset("delete, discard, purge, clear, destroy, drop".split(", "))
MANAGING = frozenset({"manage", "maintain"})
CONTROLLING = frozenset("log in, log out, start, stop, pause, resume, restart, run, play, use, select".split(", "))
# These are done to anything, so they make no two use cases alike.
STOCK = frozenset("add edit delete view list search manage print export import send".split())
# "Add van to fleet" may be all that "Add van" means, so only a second whole makes another function.
TO_OR_FROM_WHOLE = frozenset({"add", "delete"})
# A name of so many words may say more than it must.
BRIEF_NAME = 6
# What these are done to is a tool, a place or a person, and so nothing that a summary use case manages.
NOT_MANAGING = frozenset(
    "log in, log out, use, receive, notify, alert, remind, warn, contact, go, navigate".split(", ")
)
ONE_DECISION = ({"approve", "reject"}, {"accept", "reject"})
