"""Give each requirement and use case a package: the one it had, that of its epic, or the closest in meaning."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from req2uml.elements.affinity import Affinity
from req2uml.elements.glossary import Term
from req2uml.elements.items import Item
from req2uml.elements.packages.epics import Outline
from req2uml.elements.packages.tree import Folder, Tree
from req2uml.elements.use_cases.goals import Functions
from req2uml.ml.languages import is_story, language_of
from req2uml.options import Options
from req2uml.project.readings import chosen_grouper
from req2uml.reconcile.meaning import folded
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
        items: Sequence[Item],
        functions: Functions,
        affinity: Affinity,
        settings: Settings,
        memory: Memory,
        options: Options | None = None,
    ) -> None:
        self.tree = Tree(memory.package)
        self.folders: dict[Item, Folder] = {}
        self.homes: dict[Term, Folder] = {}
        self._functions = functions
        self._affinity = affinity
        self._settings = settings
        self._options = options or Options()
        self._former = {
            item: folder for item in items if item.before and (folder := self.tree.by_id.get(item.before.package or ""))
        }
        # What is no requirement neither makes a package nor keeps one alive.
        essential = [item for item in items if item.reading.kind != "other"] or list(items)
        self.folders |= {item: self._former[item] for item in essential if item in self._former}
        following = {} if settings.by_meaning else self._follow_headings(essential)
        self.folders |= following
        self._keep_homes(memory.home, following)
        general = self._about_the_whole([item for item in essential if item not in self.folders])
        loose = [item for item in essential if item not in self.folders and item not in general]
        if self.folders:
            self._join_or_found(loose)
        else:
            self._group(loose, settings.packages)
        self._choose_homes()
        self._tidy(loose)
        general |= self._clear_litter([item for item in essential if item not in general])
        self.folders |= {
            item: self.tree.at([language_of(item.requirement.text).GENERAL]) for item in essential if item in general
        }
        self._place_the_rest([item for item in items if item not in self.folders])

    def _members(self, items: Iterable[Item]) -> dict[Folder, list[Item]]:
        members = defaultdict(list)
        for item in items:
            members[self.folders[item]].append(item)
        return members

    def _meaning_paths(self, items: Sequence[Item], count: int | None = None) -> list[tuple[str, ...]]:
        pairs = [(item.requirement.text, item.reading) for item in items]
        return chosen_grouper(self._options)(pairs, self._affinity.rows(items), count)

    def _group(self, items: Sequence[Item], count: int | None) -> None:
        paths = self._meaning_paths(items, count)
        folders = {path: self.tree.at(path) for path in sorted(set(paths))}
        self.folders |= {item: folders[path] for item, path in zip(items, paths, strict=True)}

    def _follow_headings(self, items: list[Item]) -> dict[Item, Folder]:
        outline = Outline(self.tree, items, self._former, lambda members: self._meaning_paths(members, 1)[0][0])
        return outline.follow() if outline.allows(self._settings.packages) else {}

    def _keep_homes(self, homes: dict[str, str], following: dict[Item, Folder]) -> None:
        """A use case leaves its package only when the input has moved the last of its requirements away."""
        for term, uses in self._functions.uses.items():
            if home := self.tree.by_id.get(homes.get(term.id, "")):
                known = [use.item for use in uses if use.item in self._former] or [use.item for use in uses]
                has_moved = any(item in following and following[item] is not self._former.get(item) for item in known)
                if not has_moved or any(self.folders.get(use.item) is home for use in uses):
                    self.homes[term] = home

    def _join_or_found(self, items: list[Item]) -> None:
        self._choose_homes()
        undecided = []
        for item in items:
            own = self._functions.of_item[item] or self._functions.detailed.get(item)
            if own and all(term in self.homes for term in own):
                self.folders[item] = self.homes[next(iter(own))]
            else:
                undecided.append(item)
        if not undecided:
            return
        nearest = self._nearest(undecided)
        if len(undecided) >= _FOUNDERS and not self._settings.packages:
            clusters = defaultdict(list)
            for item, path in zip(undecided, self._meaning_paths(undecided), strict=True):
                clusters[path[0]].append(item)
            for _, cluster in sorted(clusters.items()):
                self._group(self._founders(cluster, nearest), 1)
        self._join([item for item in undecided if item not in self.folders])

    def _founders(self, cluster: list[Item], nearest: dict[Item, tuple[Folder, float]]) -> list[Item]:
        """Leave out those who fit a package that exists, the worst first, until the rest hold together."""
        while len(cluster) >= _FOUNDERS:
            cohesion = self._affinity.cohesion(cluster)
            leads = [own - nearest[item][1] for item, own in zip(cluster, cohesion, strict=True)]
            if min(leads) >= _MARGIN:
                return cluster
            bar = sorted(leads)[len(leads) // 10]
            cluster = [item for item, lead in zip(cluster, leads, strict=True) if lead > bar or lead >= _MARGIN]
        return []

    def _join(self, items: Sequence[Item]) -> None:
        self.folders |= {item: folder for item, (folder, _) in self._nearest(items).items()}

    def _nearest(self, items: Sequence[Item]) -> dict[Item, tuple[Folder, float]]:
        """A function joins no package of quality requirements alone, such as "Reliability"."""
        every = self._members(self.folders)
        functional = {
            f: members for f, members in every.items() if any(m.reading.kind == "functional" for m in members)
        }
        found: dict[Item, tuple[Folder, float]] = {}
        for has_goals, packages in ((True, functional or every), (False, every)):
            if some := [item for item in items if bool(item.reading.goals) == has_goals]:
                found.update(zip(some, self._affinity.nearest(some, packages), strict=True))
        return {item: found[item] for item in items}

    def _choose_homes(self) -> None:
        """A use case lives where most of its requirements are; in a tie, where it is missed most."""
        sizes = Counter(self.folders.values())
        for term, uses in self._functions.uses.items():
            if term not in self.homes:
                votes = [self.folders[use.item] for use in uses if use.item in self.folders]
                if len(votes) > 1:
                    counts = Counter(votes)
                    votes = sorted(counts, key=lambda folder: (-counts[folder], sizes[folder], folder.id))
                if votes:
                    self.homes[term] = votes[0]

    def _tidy(self, loose: list[Item]) -> None:
        """Dissolve new packages whose use cases all live elsewhere, and those that are left with one requirement."""
        lasting = {*self._former.values(), *(folder for folder in self.tree.by_id.values() if folder.heading)}
        sizes = Counter(self.folders.values())
        inhabited = set(self.homes.values())
        for item in loose:
            homes = [self.homes[term] for term in self._functions.of_item[item]]
            # A number of packages that the user asked for is kept.
            if (
                homes
                and self.folders[item] not in inhabited
                and (sizes[self.folders[item]] > 1 or not self._settings.packages)
            ):
                sizes[self.folders[item]] -= 1
                sizes[homes[0]] += 1
                self.folders[item] = homes[0]
        lonely = [item for item in loose if sizes[self.folders[item]] == 1 and self.folders[item] not in lasting]
        if self._settings.packages or not lonely:
            return
        dissolved = {self.folders.pop(item) for item in lonely}
        self.homes = {term: home for term, home in self.homes.items() if home not in dissolved}
        if self.folders:
            self._join(lonely)
        else:
            self._group(lonely, 1)
        self._choose_homes()

    def _is_a_specification(self, items: Sequence[Item]) -> bool:
        """A backlog's epics are the user's own plan, and so is a number of packages; a short text has no litter."""
        is_prose = all(item.requirement.in_document and not is_story(item.requirement.text) for item in items)
        return is_prose and not self._settings.packages and len(self._functions.uses) >= _LARGE

    def _about_the_whole(self, loose: Sequence[Item]) -> set[Item]:
        """The qualities and rules of a specification that stand under no subject."""
        has_subjects = bool(self.folders) or any(item.requirement.description for item in loose)
        is_general = [item for item in loose if not item.reading.goals and not item.requirement.details]
        return set(is_general) if has_subjects and self._is_a_specification(is_general) else set()

    def _clear_litter(self, items: Sequence[Item]) -> set[Item]:
        """Dissolve a specification's new packages of one use case or none. Returns what is left without a place."""
        sizes = Counter(outer for home in self.homes.values() for outer in home.path)
        lasting = {outer for folder in self._former.values() for outer in folder.path}
        litter = {
            folder: members
            for folder, members in self._members(items).items()
            if sizes[folder] < 2 and folder not in lasting and self._is_a_specification(members)
        }
        if not litter or not any(sizes[folder] > 1 for folder in self.homes.values()):
            return set()
        self.homes = {term: home for term, home in self.homes.items() if home not in litter}
        homeless = []
        for folder, members in litter.items():
            outer = next((outer for outer in reversed(folder.path) if sizes[outer] > 1), None)
            for item in members:
                del self.folders[item]
                homes = [self.homes[term] for term in self._functions.of_item[item] if term in self.homes]
                if place := outer or next(iter(homes), None):
                    self.folders[item] = place
                else:
                    homeless.append(item)
        self._join([item for item in homeless if item.reading.goals])
        self._choose_homes()
        return {item for item in homeless if not item.reading.goals}

    def _place_the_rest(self, items: list[Item]) -> None:
        """What is no requirement goes with its neighbours under the same headings, or stays, or joins."""
        alive = {*self.folders.values(), *self.homes.values()}
        by_headings = {folded(item.headings): folder for item, folder in self.folders.items() if folder.heading}
        for item in items:
            former = self._former.get(item) if self._former.get(item) in alive else None
            neighbours = by_headings.get(folded(item.headings)) if item.headings else None
            if folder := (neighbours or former) if item.has_moved else (former or neighbours):
                self.folders[item] = folder
        self._join([item for item in items if item not in self.folders])
