"""The Chinese that names and merging rely on. A synonym is listed only if it holds in every domain."""


def _synonyms(rows: str) -> dict[str, str]:
    """Each word of a row, to the first of that row."""
    return {
        word.replace("_", " "): row.split()[0].replace("_", " ") for row in rows.split(";") for word in row.split()[1:]
    }


# Verbs by their names in `actions`, or by the commonest of their synonyms.
ACTIONS = _synonyms(
    """view 查看 显示 展示 查阅 展现 呈现 看到; add 添加 新增 增加 创建 新建 建立 增添;
    edit 修改 编辑 更改 更新 变更 更正; delete 删除 移除 删掉; search 查询 搜索 查找 检索 搜寻; list 列出;
    browse 浏览; filter 筛选 过滤; sort 排序; read 阅读 读取; log_in 登录 登陆 登入;
    log_out 退出 登出 退出登录 注销登录; register 注册; record 记录 登记; enter 录入 输入 填写;
    submit 提交 递交; upload 上传; download 下载; import 导入; export 导出; define 定义; manage 管理;
    maintain 维护; save 保存 存储 储存; write 编写 撰写; post 发表; place 下单; book 预订 预定;
    approve 批准 审批; accept 接受 同意; reject 拒绝 驳回; cancel 取消; enable 启用; disable 禁用 停用;
    start 启动 开始; stop 停止; pause 暂停; resume 继续; restart 重启; run 运行; play 播放; use 使用;
    select 选择 选取 挑选; open 打开 开启; close 关闭; lock 锁定; unlock 解锁; send 发送 发出;
    receive 接收 收到; buy 购买; sell 出售 销售; print 打印; archive 归档; restore 恢复 还原;
    subscribe 订阅; unsubscribe 退订; publish 发布; unpublish 撤下; assign 分配 指派 分派; grant 授予;
    revoke 吊销; check_in 签到; check_out 签退; block 屏蔽 拉黑; unblock 解封; hide 隐藏; install 安装;
    uninstall 卸载; notify 通知 告知 推送; alert 报警 告警 预警; remind 提醒; warn 警告; generate 生成;
    calculate 计算 统计 汇总; compare 比较 对比 比对; contact 联系; go 进入 返回 跳转; 设置 设置 设定;
    支付 支付 付款; 分享 分享 共享; 跟踪 跟踪 追踪; 撤销 撤销 撤消"""
)
VERBS = frozenset(ACTIONS).union(
    """申请 确认 调整 审核 发起 上报 分析 预约 办理 采集 加入 绑定 评价 核对 识别 配置 推荐 合并 报名 发放 领取
    回复 同步 更换 下架 安排 退回 拍摄 标记 撤回 制定 注销 开具 获取 邀请 签署 提示 切换 观看 冻结 验收 充值
    缴纳 处理 收藏 预测 检查 兑换 预览 结算 核销 重置 验证 清空 规划 估算 挂失 退还 检测 填报 复制 核验 调节
    评定 报送 控制 作废 扣减 弹出 调拨 核算 备份 复核 接单 匹配 受理 调阅 提出 收回 回放 编制 校验 拆分 限制
    下线 举报 重命名 扫描 下发 核定 上架 录制 认领 盘点 开通 清除 调取 反馈 公示 终止 归还 解绑 提取 播报
    释放 扣除 查验 分摊 解析 投票 点赞 回答 置顶 封禁 升级 绘制 回传 报废 转发 呼叫 申领 打分 切断 打卡 延长
    收取 抵扣 下达 关联 自定义 编排 补录 派发 减免 租用 关注 暂存 出具 转交 解冻 开设 投诉 刷新 催促 清理
    公布 订购 入库 出库 参加 指定 清点 群发 核实 标注 判断 收听 审查 借用 借阅 赠送 抽取 起草 续签 测算 签收
    转换 设计 监控 划分 输出 回滚 移动 申诉 续费 借出 补办 排班 结束 替换 解除 缓存 校准 挂起 申报 监测 报价
    提现 答复 推迟 评论 转让 请求 判定 评分 移交 报修 追溯 委托 投放 咨询 截取 转入 结清 转派 存入 拨付 纠正
    放行 考核 审阅 选购 催办 拦截 传送 结账 执行 转移 激活 完善 插入 设为 提问 采纳 寄送 任命 开放 测量 剔除
    校正 诊断 认证 授权 分发 签发 抽查 解答 转账 还款 留言 分组 找回 打赏 补充 整理 捐赠 确定 定位 退款 批阅
    改签 旋转 广播 审定 清算 复位 修正 颁发 签订 领用 回收 投递 压缩 评估 组建 续借 拨打 测试 触发 重试 修订
    修复 调用 制作 访问 取消关注 发帖 回帖 选课 退课 排课 开户 销户 写入 认定 解散 粘贴 拖动 移入 移出 评审
    点餐 禁止 勾选 入住 退房 对账 剪辑 校对 布置 收集 请假 初始化 加载 答题 批改 发货 导航 交换 预留 记账
    换算 部署 传输 定制 点评 裁剪 禁言 处置 加密 解密 连接 断开 点击 添入 列入 发给 退货 评选 参与 交易 缴费
    购票 私信 创作 租赁""".split()
)
# One character stands for the verb in 增删改查, and speech has other words than a name.
FULL_VERBS = _synonyms(
    """添加 增 加; 删除 删; 修改 改; 查询 查 查到 获知; 查看 看 看到 看看 看见 知道 了解 得知; 接收 收 收到;
    发送 发 传 发给; 查找 找 找到 找出; 搜索 搜; 计算 算 算出; 设置 设; 记录 记; 保存 存 记住; 打开 开;
    关闭 关; 提交 提; 缴纳 交; 编写 写"""
)
IMPLIED_VERBS = {"view": "查看", "use": "使用", "receive": "接收", "enter": "填写", "manage": "管理"}
# In a title these stand after their object: 订单查询.
TITLE_VERBS = frozenset(
    """管理 维护 查询 搜索 检索 统计 分析 审核 审批 导入 导出 设置 配置 处理 录入 登记 修改 删除 添加 查看 打印
    提醒 监控""".split()
)
NOUNS = _synonyms("信息 资料 详情; 账号 帐号 账户 帐户; 密码 口令; 列表 清单; 邮件 电子邮件; 图片 图像")
# A part or a view of the thing named before it.
ASPECTS = frozenset(
    """信息 数据 列表 历史 状态 记录 条目 名称 编号 日期 时间 总数 数量 等级 级别 类型 金额 字段 描述 标题 内容
    摘要 概况 页面 结果 进度 版本 选项 副本 链接 密码 用户名 价格 优先级 情况 明细 详细 基本 相关 具体 个人
    新""".split()
)
ROLE_NOUNS = frozenset(
    """用户 客户 顾客 人员 员工 会员 成员 经理 主管 主任 老师 教师 师傅 学生 家长 主人 司机 医生 专员 助理 领导 游客
    访客 系统 平台 模块 软件 服务 网关 接口 设备 高级 超级 普通 部门""".split()
)
# These say nothing about a subject, and so part the words that do.
FUNCTION_WORDS = frozenset(
    """的 了 和 与 及 或 并 且 在 对 将 把 被 向 从 由 给 为 按 等 是 有 该 其 此 各 每 时 后 前 中 内 可 能 应
    须 需 要 会 也 都 还 就 则 但 而 不 未 已 我 以 到 于 个 可以 能够 应该 应当 必须 需要 希望 想要 作为
    支持 提供 允许 进行 实现 完成 通过 根据 按照 以及 或者 并且 以便 如果 所有 全部 自己 一个 相应 对应 其他
    以下 如下 包括 包含 之后 之前 同时 然后 不得 不能 功能 我们 他们""".split()
)
