// SPDX-License-Identifier: MIT
#pragma once

#include "core/browse/ViewPlan.h"
#include "core/workspace/Workspace.h"

namespace decant {

// Browsing tables of the copy, remote tables and semantic views alike.

/// A table of that name, else a view, else a model. `live_<name>` always means the model.
Result<Subject> subjectNamed(const Workspace& workspace, const QString& name);
/// The name that leads back to it.
Result<QString> nameOf(const Workspace& workspace, Subject subject);

/// Makes no request.
Result<std::shared_ptr<const Browsable>> openSubject(const Workspace& workspace, Subject subject, const Cancel& cancel);
/// For a view that need not be saved.
Result<ViewPlan> planView(const Workspace& workspace, const View& view, const Cancel& cancel);

/// With all columns where the request names none, and the workspace's calendar where it has none.
Result<Criteria> criteriaFor(const Workspace& workspace, const Shape& shape, RowRequest request);

Result<> readRows(const Workspace& workspace, Subject subject, const RowRequest& request, RowSink& sink,
                  const Cancel& cancel);

/// Of the rows that the request selects. With labels, choices go by theirs.
Result<Profile> profileColumn(const Workspace& workspace, Subject subject, const QString& column,
                              const RowRequest& request, const Cancel& cancel);

} // namespace decant
