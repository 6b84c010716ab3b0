// SPDX-License-Identifier: MIT
#include "ui/tables/FieldsModel.h"

#include "core/catalog/Indexes.h"

namespace decant::ui {

FieldsModel::FieldsModel(TableDraft& draft) : ListModel(headings()), m_draft(draft)
{
    connect(&draft, &TableDraft::loaded, this, [this] {
        QHash<QString, qsizetype> places;
        for (const QString& field : m_draft.table().fields())
            places.insert(field, places.size());
        m_all = m_draft.entity().fields;
        std::ranges::stable_sort(m_all, {},
                                 [&](const Field& field) { return places.value(field.name, places.size()); });
        followDraft();
    });
    connect(&draft, &TableDraft::fieldsAdded, this, [this](const QString& reference) {
        std::vector<Field> added = m_draft.entity().fields;
        std::erase_if(added, [&](const Field& field) { return findNamed(m_all, field.name) != nullptr; });
        m_all.insert(std::ranges::find(m_all, reference, &Field::name) + 1, added.begin(), added.end());
        list();
    });
    connect(&draft, &TableDraft::changed, this, &FieldsModel::followDraft);
    connect(&draft, &TableDraft::sampleChanged, this, [this] {
        m_samples = m_draft.sample() ? sampleFields(*m_draft.sample()) : QHash<QString, FieldSample>();
        refresh();
    });
}

std::vector<FieldsModel::Heading> FieldsModel::headings() const
{
    using decant::tr;
    return {{tr("Field"), [](const Field& field) { return Look{field.name}; }},
            {tr("Role"), [this](const Field& field) { return roleLook(field); }},
            {tr("Index"),
             [this](const Field& field) {
                 return m_key.contains(field.name) && !canBeIndexed(field.name)
                            ? Look{tr("Always"), Tone::Muted}
                            : Look{.toolTip = tr("An index makes filtering and sorting by this field quick.")};
             }},
            {tr("Label"), [](const Field& field) { return Look{field.label}; }},
            {tr("Type"), [](const Field& field) { return Look{formatType(field), Tone::Muted}; }},
            {tr("Filled"), [this](const Field& field) { return filledLook(field); }, true},
            {tr("Sample values"), [this](const Field& field) {
                 return Look{m_samples.value(field.name).values.join(u"  ·  "), Tone::Muted};
             }}};
}

Look FieldsModel::roleLook(const Field& field) const
{
    using decant::tr;
    if (m_key.contains(field.name))
        return {.text = tr("Key"),
                .iconName = "key",
                .iconTone = Tone::Accent,
                .toolTip = tr("Part of the coalesce key, so always extracted. The transform map sets the key.")};
    if (field.isLost)
        return {.text = tr("Lost"),
                .iconName = "warning",
                .iconTone = Tone::Warning,
                .toolTip = tr("The source no longer offers this field.")};
    if (m_draft.table().loading.changeFields(m_draft.entity()).contains(field.name))
        return {.text = tr("Change"),
                .iconName = "running",
                .toolTip = tr("Tells when a row last changed, so always extracted.")};
    return {};
}

Look FieldsModel::filledLook(const Field& field) const
{
    if (!m_samples.contains(field.name))
        return {};
    const double filled = m_samples[field.name].filled;
    return {.text = decant::tr("%1%").arg(qRound(filled * 100)), .alignRight = true, .share = filled};
}

/// The key's own index serves its first part.
bool FieldsModel::canBeIndexed(const QString& field) const
{
    return m_selected.contains(field) && m_key.value(0) != field;
}

void FieldsModel::followDraft()
{
    const QStringList fields = m_draft.table().fields();
    m_selected = {fields.begin(), fields.end()};
    m_key = m_draft.table().keyFields();
    list();
}

void FieldsModel::setFilter(const QString& search, bool selectedOnly)
{
    m_search = search;
    m_selectedOnly = selectedOnly;
    list();
}

void FieldsModel::list()
{
    std::vector<Field> listed = m_all;
    std::erase_if(listed, [&](const Field& field) {
        return (m_selectedOnly && !m_selected.contains(field.name)) ||
               !matchesSearch(m_search, field.name, field.label);
    });
    setItems(std::move(listed));
}

void FieldsModel::select(const QSet<QString>& fields)
{
    const QStringList required = requiredFields(m_draft.table(), m_draft.entity());
    QStringList inOrder = namesIn(m_all);
    inOrder.removeIf([&](const QString& name) { return !fields.contains(name) && !required.contains(name); });
    m_draft.change([&](Table& table, const Entity& entity) { return selectFields(table, entity, inOrder); });
}

void FieldsModel::tickListed(bool on)
{
    QSet<QString> listed;
    for (const Field& field : items())
        if (!field.isJournal)
            listed.insert(field.name);
    select(on ? m_selected + listed : m_selected - listed);
}

bool FieldsModel::move(int line, int step)
{
    if (!at(line) || !at(line + step))
        return false;
    std::swap(*findNamed(m_all, at(line)->name), *findNamed(m_all, at(line + step)->name));
    select(m_selected);
    return true;
}

QVariant FieldsModel::data(const QModelIndex& index, int role) const
{
    if (role == Qt::CheckStateRole && index.column() == Indexed && canBeIndexed(at(index.row())->name))
        return isFieldIndexed(m_draft.table(), at(index.row())->name) ? Qt::Checked : Qt::Unchecked;
    if (role == Qt::CheckStateRole && index.column() == Name)
        return m_selected.contains(at(index.row())->name) ? Qt::Checked : Qt::Unchecked;
    return ListModel::data(index, role);
}

bool FieldsModel::setData(const QModelIndex& index, const QVariant& value, int role)
{
    if (role == Qt::CheckStateRole && index.column() == Indexed) {
        m_draft.change([&](Table& table, const Entity&) {
            setFieldIndexed(table, at(index.row())->name, value.toInt() == Qt::Checked);
            return Result<>();
        });
        return true;
    }
    if (role != Qt::CheckStateRole || index.column() != Name)
        return false;
    if (at(index.row())->isJournal) {
        m_draft.wantJournal(at(index.row())->name);
        return false;
    }
    const QSet<QString> field{at(index.row())->name};
    select(value.toInt() == Qt::Checked ? m_selected + field : m_selected - field);
    return true;
}

Qt::ItemFlags FieldsModel::flags(const QModelIndex& index) const
{
    const bool hasTick = index.column() == Name || (index.column() == Indexed && canBeIndexed(at(index.row())->name));
    return ListModel::flags(index) | (hasTick ? Qt::ItemIsUserCheckable : Qt::NoItemFlags);
}

} // namespace decant::ui
