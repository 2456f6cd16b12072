"""What trackers and authors call columns, types and statuses, as `columns.keyword` spells them.

A tracker exports its headers in the language of its user, whatever the language of the requirements.
"""

# For each role its names, the most telling first.
COLUMNS = {
    "id": "issuekey vorgangsschlüssel clédeticket clavedeincidencia key schlüssel clé clave requirementid reqid "
    "storyid userstoryid usid usecaseid formattedid objectidentifier foreignid number workitemid id identifier ref "
    "reference reqno requirementno requirementnumber absolutenumber no nr # req issueid iid cardid taskid vorgangsid "
    "iddeticket iddelaincidencia nummer kennung numéro número identifiant référence 编号 apiurl",
    "text": "userstory userstories story stories storytext requirementtext requirementstatement requirementdescription "
    "storydescription userstorydescription requirement requirements functionalrequirement functionalrequirements "
    "systemrequirement businessrequirement userrequirement text objecttext primarytext statement sentence "
    "anforderung anforderungen anforderungstext exigence exigences récitutilisateur requisito historiadeusuario "
    "需求 需求描述",
    "description": "description desc body details content carddescription beschreibung descripción descrição "
    "descrizione beschrijving omschrijving 描述",
    "title": "summary title name requirementname requirementtitle storytitle storyname usecasename cardname taskname "
    "itemname subject zusammenfassung titel résumé titre sujet resumen resumo título titolo riepilogo "
    "samenvatting 标题",
    "heading": "objectheading chaptername heading",
    "level": "objectlevel objectnumber outlinenumber outlinelevel",
    "criteria": "acceptancecriteria acceptancecriterion acceptancetests fitcriterion ac akzeptanzkriterien "
    "abnahmekriterien critèresdacceptation criteriosdeaceptación",
    "type": "issuetype workitemtype worktype itemtype artifacttype objecttype ieobjecttype storytype "
    "vorgangstyp arbeitselementtyp typedeticket typedélémentdetravail tipodeincidencia tipodeitem "
    "type tracker typ tipo",
    "labels": "labels label stichwörter étiquettes etiquetas",
    "status": "status state currentstate resolution statereason zustand lösung état statut résolution estado "
    "resolución stato reason",
    "withdrawn": "archived isarchived foreigndeleted deleted isdeleted inactive",
    "priority": "priority moscow priorität priorité prioridad",
    "parent": "parentkey parent parentid parentissue parentlink epiclink epickey übergeordnet übergeordneteselement "
    "epicverknüpfung lienepic principal",
    "parent_name": "parentsummary parenttitle epiclinksummary",
    "group": "theme thème epic epicname epics épopée épica feature featurename",
    "section": "component components module subsystem section chapter functionalarea area category group topic "
    "sectioncolumn komponente komponenten modul bereich kategorie composant composants catégorie domaine componente "
    "componentes módulo categoría 模块 areapath",
    "role": "asa asan asaan asatypeofuser asarole asauser role userrole usertype persona actor actors primaryactor who "
    "als rolle akteur entantque rôle acteur",
    "goal": "iwantto iwant iwanttobeableto iwanttoperformsometask ineedto ineed iwouldliketo ican möchteich jeveux",
    "benefit": "sothat sothatican sothaticanachievesomegoal benefit why damit afinde",
}
# These name a story's goal only beside a column for its role.
GOALS = frozenset("want wants wantto wish need goal usergoal what action capability function usecase".split())
# These hold the requirements only where no other column does.
FEATURE_COLUMNS = frozenset(
    "feature features featurename featurelist function functions functionality capability capabilities usecase "
    "usecases backlogitem backlogitems productbacklogitem".split()
)

# Each reason for leaving a row out, which `--include` names, with the types that give it.
TYPES = {
    "bug": "bug bugs defect incident fehler bogue anomalie error erro errore",
    "task": "task tasks technicaltask chore spike impediment release milestone aufgabe tâche tarea tarefa taak "
    "codereviewrequest codereviewresponse",
    "subtask": "subtask subtasks unteraufgabe soustâche subtarea subtarefa subtaak",
    "test": "test testcase testplan testsuite testexecution testfall casdetest sharedsteps "
    "sharedparameter sharedparameters",
    "note": "information informational info comment note question feedbackrequest feedbackresponse",
    "pull-request": "pullrequest",
}
# In Azure DevOps these track work beside the stories. Elsewhere they may be the requirements.
BESIDE_STORIES = frozenset(("issue", "changerequest", "risk", "review"))
REJECTED = frozenset(
    "rejected declined cancelled canceled removed deleted obsolete withdrawn duplicate invalid wontdo wontfix "
    "willnotdo wontimplement wont wonthave notplanned abandoned discarded dropped descoped outofscope "
    "abgelehnt verworfen abgebrochen storniert entfernt duplikat wirdnichtgemacht wirdnichtbehoben "
    "rejeté rejetée refusé refusée annulé annulée abandonné abandonnée supprimé doublon neserapasfait "
    "rechazado rechazada cancelado cancelada descartado duplicado".split()
)
YES = frozenset(("true", "1", "yes"))
JIRA_KEYS = frozenset(("issuekey", "vorgangsschlüssel", "clédeticket", "clavedeincidencia"))
VERDICTS = frozenset(("wontfix", "duplicate", "invalid"))
EPICS = frozenset("epic epics initiative theme epos épopée épique épica épico".split())
FEATURES = frozenset("feature capability fonctionnalité".split())
HEADINGS = frozenset("heading section chapter folder überschrift".split())
STORIES = frozenset(
    "story userstory productbacklogitem requirement anforderung récit récitutilisateur historia".split()
)
LEFT_OUT = {name: reason for reason, names in TYPES.items() for name in names.split()}
