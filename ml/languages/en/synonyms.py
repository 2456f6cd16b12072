"""The English that merging relies on. A word is listed only if it means the same in every domain."""


def _synonyms(*rows: str) -> dict[str, str]:
    """Each word of a row, to the first of that row."""
    return {word: row.split(", ")[0] for row in rows for word in row.split(", ")}


VERBS = _synonyms(
    "view, see, display, show, look at",
    "add, create, make",
    "edit, modify, update, change, amend, alter, revise",
    "delete, remove, erase",
    "search, search for, find, look up, look for",
    "log in, login, log on, logon, log into, log onto, sign in, signin, sign on, sign into",
    "log out, logout, log off, logoff, sign out, signout",
    "register, sign up, signup",
    "check out, checkout",
    "select, choose",
    "buy, purchase",
    "enter, input, key in, type in",
    "fill in, fill out",
    "book, reserve",
    "calculate, compute",
    "notify, inform",
    "start, begin",
    "print, print out",
    "save, store",
    "send, send out, transmit",
    "generate, produce",
    "receive, get",
    "reject, decline, refuse",
    "enable, activate, turn on, switch on",
    "disable, deactivate, turn off, switch off",
    "duplicate, clone",
    "pay, pay for",
    "manage, administer",
    "back up, backup",
    "set up, setup",
)


NOUNS = _synonyms(
    "administrator, admin",
    "detail, information, info",
    "photo, photograph",
    "license, licence",
    "catalog, catalogue",
    "center, centre",
    "program, programme",
    "color, colour",
    "favorite, favourite",
    "behavior, behaviour",
    "counselor, counsellor",
    "traveler, traveller",
    "advisor, adviser",
    "enrollment, enrolment",
    "configuration, config",
    "repository, repo",
    "statistic, statistics, stat",
)

# In the name of a role only.
ROLE_WORDS = _synonyms(
    "system administrator, sysadmin",
    "developer, dev",
    "manager, mgr",
    "representative, rep",
    "assistant, asst",
    "department, dept",
    "laboratory, lab",
    "senior, sr",
    "junior, jr",
)

DETERMINERS = frozenset("a an the my our your his her its their own all any each every some existing".split())
PREPOSITIONS = frozenset("of for to in on with from by about at into per between across".split())
THE_SYSTEM = frozenset("system application app site website platform portal".split())

# The wording that templates give to every requirement.
FILLERS = (
    DETERMINERS
    | PREPOSITIONS
    | THE_SYSTEM
    | frozenset(
        "as i we it they them me us this that these those and or so order want need would like wish able ability be "
        "is are am have has can could may must shall should will allow let provide".split()
    )
)
