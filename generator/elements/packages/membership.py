"""Give each requirement and use case a package: the one it had, that of its epic, or the closest in meaning."""

from collections import Counter
from collections.abc import Callable, Sequence

from req2uml.elements.glossary import Term
from req2uml.elements.packages.affinity import Affinity
from req2uml.elements.packages.epics import Epics
from req2uml.elements.packages.tree import Folder, Tree
from req2uml.elements.use_cases.goals import Functions
from req2uml.ml.grouping import Grouper
from req2uml.ml.languages import is_story, language_of
from req2uml.ml.tallies import collected, grouped
from req2uml.model import Entry
from req2uml.reconcile.meaning import clean_headings, folded
from req2uml.reconcile.memory import Memory, Settings

# So many requirements found a package, if each is by this much closer to the others than to any package.
_FOUNDERS = 3
_MARGIN = 0.15
# The use cases from which on a specification's small packages are litter.
_LARGE = 10


class Placement:
    """`folders` and `homes` hold the package of each requirement and use case."""

    def __init__(
        self,
        functions: Functions,
        affinity: Affinity,
        settings: Settings,
        memory: Memory,
        grouper: Callable[[], Grouper],
    ) -> None:
        self.tree = Tree(memory.package)
        self.folders: dict[Entry, Folder] = {}
        self.homes: dict[Term, Folder] = {}
        self._functions = functions
        self._affinity = affinity
        self._settings = settings
        self._grouper = grouper
        entries = functions.entries.values()
        known = {entry: row for entry in entries if (row := memory.requirement.get(entry.key))}
        self._former = {
            entry: self.tree.by_id[row.package] for entry, row in known.items() if row.package in self.tree.by_id
        }
        self._moved = {entry for entry, row in known.items() if folded(row.headings) != _headings(entry)}
        # What is no requirement neither makes a package nor keeps one alive.
        essential = [entry for entry in entries if entry.reading.kind != "other"] or list(entries)
        self.folders |= {entry: self._former[entry] for entry in essential if entry in self._former}
        following = {} if settings.by_meaning else self._follow_headings(essential)
        self.folders |= following
        self._keep_homes(memory.home, following)
        general = self._about_the_whole([entry for entry in essential if entry not in self.folders])
        loose = [entry for entry in essential if entry not in self.folders and entry not in general]
        described = [entry for entry in loose if entry.requirement.description]
        # The use cases that its authors describe are a specification's core, and no additions to its other sections.
        if self.folders and not self._former and len(described) > _FOUNDERS:
            self._group(described, None)
        if self.folders:
            self._join_or_found([entry for entry in loose if entry not in self.folders])
        else:
            self._group(loose, settings.packages)
        self._choose_homes()
        self._tidy(loose)
        general |= self._clear_litter([entry for entry in essential if entry not in general])
        self.folders |= {
            entry: self.tree.at([language_of(entry.requirement.text).GENERAL])
            for entry in essential
            if entry in general
        }
        self._place_the_rest([entry for entry in entries if entry not in self.folders])

    def in_use(self) -> list[Folder]:
        """The packages that hold something, with those around them."""
        folders = {*self.folders.values(), *self.homes.values()}
        return sorted({outer for folder in folders for outer in folder.path}, key=lambda folder: folder.id)

    def _meaning_paths(self, entries: Sequence[Entry], count: int | None = None) -> list[tuple[str, ...]]:
        listed = self._affinity.in_authors_order(entries)
        pairs = [(entry.requirement.text, entry.reading) for entry in listed]
        paths = dict(zip(listed, self._grouper()(pairs, self._affinity.rows(listed), count), strict=True))
        return [paths[entry] for entry in entries]

    def _group(self, entries: Sequence[Entry], count: int | None) -> None:
        paths = self._meaning_paths(entries, count)
        folders = {path: self.tree.at(path) for path in sorted(set(paths))}
        self.folders |= {entry: folders[path] for entry, path in zip(entries, paths, strict=True)}

    def _follow_headings(self, entries: list[Entry]) -> dict[Entry, Folder]:
        epics = Epics(
            self.tree, entries, self._former, self._moved, lambda members: self._meaning_paths(members, 1)[0][0]
        )
        return epics.follow() if epics.allows(self._settings.packages) else {}

    def _keep_homes(self, homes: dict[str, str], following: dict[Entry, Folder]) -> None:
        """A use case leaves its package only when the input has moved the last of its requirements away."""
        for term in self._functions.uses:
            if home := self.tree.by_id.get(homes.get(term.id, "")):
                asking = self._functions.asking_for(term) if following else []
                known = [entry for entry in asking if entry in self._former] or asking
                has_moved = any(
                    entry in following and following[entry] is not self._former.get(entry) for entry in known
                )
                if not has_moved or any(self.folders.get(entry) is home for entry in asking):
                    self.homes[term] = home

    def _join_or_found(self, entries: list[Entry]) -> None:
        self._choose_homes()
        undecided = []
        for entry in entries:
            own = self._functions.of_key[entry.key] or self._functions.detailed.get(entry.key)
            if own and all(term in self.homes for term in own):
                self.folders[entry] = self.homes[next(iter(own))]
            else:
                undecided.append(entry)
        if len(undecided) >= _FOUNDERS and not self._settings.packages:
            nearest = self._nearest(undecided)
            tops = [path[0] for path in self._meaning_paths(undecided)]
            for _, cluster in sorted(collected(zip(tops, undecided, strict=True)).items()):
                self._group(self._founders(cluster, nearest), 1)
        self._join([entry for entry in undecided if entry not in self.folders])

    def _founders(self, cluster: list[Entry], nearest: dict[Entry, tuple[Folder, float]]) -> list[Entry]:
        """Leave out those who fit a package that exists, the worst first, until the rest hold together."""
        while len(cluster) >= _FOUNDERS:
            cohesion = self._affinity.cohesion(cluster)
            leads = [own - nearest[entry][1] for entry, own in zip(cluster, cohesion, strict=True)]
            if min(leads) >= _MARGIN:
                return cluster
            bar = sorted(leads)[len(leads) // 10]
            cluster = [entry for entry, lead in zip(cluster, leads, strict=True) if lead > bar or lead >= _MARGIN]
        return []

    def _join(self, entries: Sequence[Entry]) -> None:
        self.folders |= {entry: folder for entry, (folder, _) in self._nearest(entries).items()}

    def _nearest(self, entries: Sequence[Entry]) -> dict[Entry, tuple[Folder, float]]:
        """A function joins no package of quality requirements alone, such as "Reliability"."""
        if not entries:
            return {}
        every = collected(zip(self.folders.values(), self.folders, strict=True))
        functional = {
            f: members for f, members in every.items() if any(m.reading.kind == "functional" for m in members)
        }
        found: dict[Entry, tuple[Folder, float]] = {}
        for has_goals, packages in ((True, functional or every), (False, every)):
            if some := [entry for entry in entries if bool(entry.reading.goals) == has_goals]:
                found.update(zip(some, self._affinity.nearest(some, packages), strict=True))
        return {entry: found[entry] for entry in entries}

    def _choose_homes(self) -> None:
        """A use case lives where most of its requirements are; in a tie, where it is missed most."""
        sizes = Counter(self.folders.values())
        for term in self._functions.uses:
            if term not in self.homes:
                votes = [self.folders[entry] for entry in self._functions.asking_for(term) if entry in self.folders]
                described = [entry for entry in self._functions.asking_for(term) if entry.requirement.description]
                votes = [self.folders[entry] for entry in described if entry in self.folders] or votes
                if len(votes) > 1:
                    counts = Counter(votes)
                    votes = sorted(counts, key=lambda folder: (-counts[folder], sizes[folder], folder.id))
                if votes:
                    self.homes[term] = votes[0]

    def _tidy(self, loose: list[Entry]) -> None:
        """Dissolve new packages whose use cases all live elsewhere, and those that are left with one requirement."""
        lasting = {*self._former.values(), *(folder for folder in self.tree.by_id.values() if folder.heading)}
        sizes = Counter(self.folders.values())
        inhabited = set(self.homes.values())
        for entry in loose:
            homes = [self.homes[term] for term in self._functions.of_key[entry.key]]
            # A number of packages that the user asked for is kept.
            if (
                homes
                and self.folders[entry] not in inhabited
                and (sizes[self.folders[entry]] > 1 or not self._settings.packages)
            ):
                sizes[self.folders[entry]] -= 1
                sizes[homes[0]] += 1
                self.folders[entry] = homes[0]
        lonely = [entry for entry in loose if sizes[self.folders[entry]] == 1 and self.folders[entry] not in lasting]
        if self._settings.packages or not lonely:
            return
        dissolved = {self.folders.pop(entry) for entry in lonely}
        self.homes = {term: home for term, home in self.homes.items() if home not in dissolved}
        if self.folders:
            self._join(lonely)
        else:
            self._group(lonely, 1)
        self._choose_homes()

    def _is_a_specification(self, entries: Sequence[Entry]) -> bool:
        """A backlog's epics are the user's own plan, and so is a number of packages; a short text has no litter."""
        is_prose = all(entry.requirement.in_document and not is_story(entry.requirement.text) for entry in entries)
        return is_prose and not self._settings.packages and len(self._functions.uses) >= _LARGE

    def _about_the_whole(self, loose: Sequence[Entry]) -> set[Entry]:
        """The qualities and rules of a specification that stand under no subject."""
        has_subjects = bool(self.folders) or any(entry.requirement.description for entry in loose)
        is_general = [entry for entry in loose if not entry.reading.goals and not entry.requirement.details]
        return set(is_general) if has_subjects and self._is_a_specification(is_general) else set()

    def _clear_litter(self, entries: Sequence[Entry]) -> set[Entry]:
        """Dissolve a specification's new packages of one use case or none. Returns what is left without a place."""
        paths = {folder: folder.path for folder in self.tree.by_id.values()}
        sizes = Counter(outer for home in self.homes.values() for outer in paths[home])
        lasting = {outer for folder in set(self._former.values()) for outer in paths[folder]}
        litter = {
            folder: members
            for folder, members in grouped(entries, self.folders.__getitem__).items()
            if sizes[folder] < 2 and folder not in lasting and self._is_a_specification(members)
        }
        if not litter or not any(sizes[folder] > 1 for folder in self.homes.values()):
            return set()
        self.homes = {term: home for term, home in self.homes.items() if home not in litter}
        homeless = []
        for folder, members in litter.items():
            outer = next((outer for outer in reversed(folder.path) if sizes[outer] > 1), None)
            for entry in members:
                del self.folders[entry]
                homes = [self.homes[term] for term in self._functions.of_key[entry.key] if term in self.homes]
                if place := outer or next(iter(homes), None):
                    self.folders[entry] = place
                else:
                    homeless.append(entry)
        self._join([entry for entry in homeless if entry.reading.goals])
        self._choose_homes()
        return {entry for entry in homeless if not entry.reading.goals}

    def _place_the_rest(self, entries: list[Entry]) -> None:
        """What is no requirement goes with its neighbours under the same headings, or stays, or joins."""
        alive = {*self.folders.values(), *self.homes.values()}
        by_headings = {_headings(entry): folder for entry, folder in self.folders.items() if folder.heading}
        for entry in entries:
            former = self._former.get(entry) if self._former.get(entry) in alive else None
            neighbours = by_headings.get(_headings(entry)) if _headings(entry) else None
            if folder := (neighbours or former) if entry in self._moved else (former or neighbours):
                self.folders[entry] = folder
        self._join([entry for entry in entries if entry not in self.folders])


def _headings(entry: Entry) -> tuple[str, ...]:
    return folded(clean_headings(entry.requirement.structure))
