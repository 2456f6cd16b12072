"""What trackers and authors call columns, types and statuses, as `columns.keyword` spells them.

A tracker exports its headers in the language of its user, whatever the language of the requirements.
"""

# For each role its names, the most telling first.
COLUMNS = {
    "id": "issuekey vorgangsschlüssel clédeticket clavedeincidencia key schlüssel clé clave requirementid reqid "
    "storyid userstoryid usid usecaseid formattedid objectidentifier foreignid number workitemid id identifier ref "
    "reference reqno requirementno requirementnumber absolutenumber no nr # req issueid iid cardid taskid vorgangsid "
    """iddeticket iddelaincidencia nummer kennung numéro número identifiant référence 需求编号 功能编号
    用例编号 需求id 需求标识 编号 标识 问题关键字 序号 apiurl""",
    "text": "userstory userstories story stories storytext requirementtext requirementstatement requirementdescription "
    "storydescription userstorydescription requirement requirements functionalrequirement functionalrequirements "
    "systemrequirement businessrequirement userrequirement text objecttext primarytext statement sentence "
    "anforderung anforderungen anforderungstext exigence exigences récitutilisateur requisito historiadeusuario "
    "用户故事 需求描述 需求内容 需求说明 需求 功能需求 功能描述 功能说明 功能要求 技术要求",
    "description": "description desc body details content carddescription beschreibung descripción descrição "
    "descrizione beschrijving omschrijving 描述 详细描述 详细说明 说明 内容",
    "title": "summary title name requirementname requirementtitle storytitle storyname usecasename cardname taskname "
    "itemname subject zusammenfassung titel résumé titre sujet resumen resumo título titolo riepilogo "
    "samenvatting 标题 需求名称 需求标题 功能名称 用例名称 功能点 功能项 名称 概要",
    "heading": "objectheading chaptername heading",
    "level": "objectlevel objectnumber outlinenumber outlinelevel",
    "criteria": "acceptancecriteria acceptancecriterion acceptancetests fitcriterion ac akzeptanzkriterien "
    "abnahmekriterien critèresdacceptation criteriosdeaceptación 验收标准 验收条件",
    "type": "issuetype workitemtype worktype itemtype artifacttype objecttype ieobjecttype storytype "
    "vorgangstyp arbeitselementtyp typedeticket typedélémentdetravail tipodeincidencia tipodeitem "
    "type tracker typ tipo 问题类型 工作项类型 类型",
    "labels": "labels label stichwörter étiquettes etiquetas",
    "status": "status state currentstate resolution statereason zustand lösung état statut résolution estado "
    "resolución stato reason 状态 需求状态",
    "withdrawn": "archived isarchived foreigndeleted deleted isdeleted inactive",
    "priority": "priority moscow priorität priorité prioridad 优先级",
    "parent": "parentkey parent parentid parentissue parentlink epiclink epickey übergeordnet übergeordneteselement "
    "epicverknüpfung lienepic principal 父需求 父级",
    "parent_name": "parentsummary parenttitle epiclinksummary",
    "group": "theme thème epic epicname epics épopée épica feature featurename 史诗",
    "section": "component components module subsystem section chapter functionalarea area category group topic "
    "sectioncolumn komponente komponenten modul bereich kategorie composant composants catégorie domaine componente "
    "componentes módulo categoría 模块 功能模块 所属模块 一级模块 一级功能 子系统 分类 areapath",
    "role": "asa asan asaan asatypeofuser asarole asauser role userrole usertype persona actor actors primaryactor who "
    "als rolle akteur entantque rôle acteur 作为 角色 用户角色 参与者 使用者",
    "goal": "iwantto iwant iwanttobeableto iwanttoperformsometask ineedto ineed iwouldliketo ican möchteich jeveux"
    " 我希望 我想要 我想",
    "benefit": "sothat sothatican sothaticanachievesomegoal benefit why damit afinde 以便",
}
# These name a story's goal only beside a column for its role.
GOALS = frozenset("want wants wantto wish need goal usergoal what action capability function usecase".split())
# These hold the requirements only where no other column does.
FEATURE_COLUMNS = frozenset(
    "feature features featurename featurelist function functions functionality capability capabilities usecase "
    "usecases backlogitem backlogitems productbacklogitem 功能 用例".split()
)

# Each reason for leaving a row out, which `--include` names, with the types that give it.
TYPES = {
    "bug": "bug bugs defect incident fehler bogue anomalie error erro errore 缺陷 故障",
    "task": "task tasks technicaltask chore spike impediment release milestone aufgabe tâche tarea tarefa taak "
    "codereviewrequest codereviewresponse 任务",
    "subtask": "subtask subtasks unteraufgabe soustâche subtarea subtarefa subtaak 子任务",
    "test": "test testcase testplan testsuite testexecution testfall casdetest sharedsteps "
    "sharedparameter sharedparameters 测试用例",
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
    "rechazado rechazada cancelado cancelada descartado duplicado 已拒绝 已取消 已删除 已废弃 不做".split()
)
YES = frozenset(("true", "1", "yes"))
JIRA_KEYS = frozenset(("issuekey", "vorgangsschlüssel", "clédeticket", "clavedeincidencia"))
VERDICTS = frozenset(("wontfix", "duplicate", "invalid"))
EPICS = frozenset("epic epics initiative theme epos épopée épique épica épico 史诗".split())
FEATURES = frozenset("feature capability fonctionnalité".split())
HEADINGS = frozenset("heading section chapter folder überschrift".split())
STORIES = frozenset(
    """story userstory productbacklogitem requirement anforderung récit récitutilisateur historia 故事 用户故事
    需求""".split()
)
LEFT_OUT = {name: reason for reason, names in TYPES.items() for name in names.split()}
