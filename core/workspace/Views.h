// SPDX-License-Identifier: MIT
#pragma once

#include "core/workspace/Subjects.h"

namespace decant {

// Semantic views. The edits take names as a user types them, and change only the draft.

/// With all columns of the base, under their labels.
Result<View> draftView(const Workspace& workspace, Subject base);

/// `by` names a base column for each part of the target's key. With none they are taken from what the source says
/// about the two, or else by the key's names.
Result<> addRelation(const Workspace& workspace, View& view, QString name, Subject target, QStringList by);
/// Its columns go too.
Result<> removeRelation(View& view, const QString& name);

/// A column that a view can show.
struct OfferedColumn {
    QString path; ///< `Column` of the base, or `Relation.Column`.
    FieldType type = FieldType::Text;
    ViewColumn column; ///< Under its label.
};

Result<std::vector<OfferedColumn>> offeredColumns(const Workspace& workspace, const View& view);
/// Empty for a column that is gone.
QString pathOf(const ViewColumn& column, const std::vector<OfferedColumn>& offered);
/// Its own or, where another column has that, one with its relation's name or a number.
QString freeNameFor(const ViewColumn& column, const std::vector<ViewColumn>& others);
/// Under a name that is free, unless one is given. A column of that name is replaced.
Result<> addViewColumn(const Workspace& workspace, View& view, const QString& path, const QString& name = {});
Result<> removeViewColumn(View& view, const QString& name);

/// Like "Vendors, by Vendor".
Result<QString> describeRelation(const Workspace& workspace, const View& view, const Relation& relation);

/// The first rows of a view that need not be saved.
Result<RowSet> previewView(const Workspace& workspace, const View& view, const Cancel& cancel);
Result<View> saveView(const Workspace& workspace, View view, const Cancel& cancel);
Result<> removeView(const Workspace& workspace, Id viewId, Approval approval, const Cancel& cancel);

/// Refuses to remove what a view reads.
Result<> checkNoViewReads(const Catalog& catalog, const std::function<bool(Subject)>& isRemoved);
/// Refuses an edit that takes a column away from a view, or changes a key that a relation leads to.
Result<> checkViewsKeepColumns(const Catalog& catalog, const Table& before, const Table& after);

} // namespace decant
