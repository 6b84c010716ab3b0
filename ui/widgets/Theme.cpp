// SPDX-License-Identifier: MIT
#include "ui/widgets/Theme.h"

#include <QApplication>
#include <QFile>
#include <QIconEngine>
#include <QPainter>
#include <QPalette>
#include <QPixmapCache>
#include <QSvgRenderer>

namespace decant::ui {
namespace {

struct Scheme {
    QRgb window, base, alternate, sidebar, line, selection;
    std::array<QRgb, 7> tones;
};

constexpr Scheme light{0xf7f7f9,
                       0xffffff,
                       0xf9f9fb,
                       0xededf1,
                       0xd9d9e0,
                       0xf3dde6,
                       {0x1d1d24, 0x666673, 0x8c2350, 0xffffff, 0x17753c, 0x9a5b00, 0xc0261d}};
constexpr Scheme dark{0x232328,
                      0x1b1b1f,
                      0x202025,
                      0x18181c,
                      0x3b3b44,
                      0x532a3c,
                      {0xe8e8ee, 0x9e9eac, 0xec8fb5, 0x25101a, 0x5fcf8a, 0xeab350, 0xff8a80}};

const Scheme* current = &light;

QPalette paletteOf(const Scheme& scheme)
{
    QPalette palette(scheme.window, scheme.window);
    palette.setColor(QPalette::Base, scheme.base);
    palette.setColor(QPalette::AlternateBase, scheme.alternate);
    palette.setColor(QPalette::ToolTipBase, scheme.base);
    palette.setColor(QPalette::Mid, scheme.line);
    palette.setColor(QPalette::Midlight, scheme.selection);
    palette.setColor(QPalette::Highlight, colorOf(Tone::Accent));
    palette.setColor(QPalette::HighlightedText, colorOf(Tone::OnAccent));
    palette.setColor(QPalette::PlaceholderText, colorOf(Tone::Muted));
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, colorOf(Tone::Plain));
        palette.setColor(QPalette::Disabled, role, colorOf(Tone::Muted));
    }
    return palette;
}

QString styleSheetOf(const Scheme& scheme)
{
    QString sheet = uR"(
        QPushButton { background: palette(base); border: 1px solid palette(mid); border-radius: 5px; padding: 5px 12px; }
        QPushButton:hover, QPushButton:focus { border-color: @accent; outline: none; }
        QPushButton:pressed { background: @selection; }
QPushButton::menu-indicator { subcontrol-position: right center; right: 4px; }
        QPushButton[primary="true"] { background: @accent; border-color: @accent; color: palette(highlighted-text); }
        QPushButton[primary="true"]:hover, QPushButton[primary="true"]:focus { border-color: palette(text); }
        QPushButton:disabled, QPushButton[primary="true"]:disabled {
            background: palette(window); border-color: palette(mid); color: @muted; }
        QLineEdit { border: 1px solid palette(mid); border-radius: 4px; padding: 3px 4px; background: palette(base); }
        QLineEdit:focus { border-color: @accent; }
        QLineEdit:disabled { background: palette(window); }
        QAbstractSpinBox QLineEdit, QTableView QLineEdit { border: none; border-radius: 0; padding: 0; }
        QTableView QHeaderView QLineEdit { border-right: 1px solid @sidebar; border-bottom: 1px solid palette(mid); padding: 0 5px; }
        QTableView QHeaderView QLineEdit:focus { border-bottom-color: @accent; }
        QComboBox, QSpinBox { min-height: 1.4em; }
        QTableView, QListView, QPlainTextEdit { border: 1px solid palette(mid); gridline-color: @sidebar;
            selection-background-color: @selection; selection-color: palette(text); }
        QTableView::item { padding: 0 5px; border: none; }
        QTableView::item:selected { background: @selection; }
        QHeaderView { background: palette(base); }
        QHeaderView::section, QTableCornerButton::section { background: palette(window); color: @muted; border: none;
            border-right: 1px solid @sidebar; border-bottom: 1px solid palette(mid); padding: 4px 7px; }
        QHeaderView::section:vertical { border-bottom-color: @sidebar; padding: 0 7px; }
        QTabWidget::pane { border: none; border-top: 1px solid palette(mid); top: -1px; }
        QTabBar::tab { padding: 6px 14px; color: @muted; border-bottom: 2px solid transparent; }
        QTabBar[besideButtons="true"]::tab { padding: 9px 14px; }
        QTabBar::tab:selected { color: palette(text); border-bottom-color: @accent; }
        QProgressBar { border: none; border-radius: 3px; background: palette(mid); max-height: 6px; }
        QProgressBar::chunk { border-radius: 3px; background: @accent; }
        QScrollBar { background: transparent; }
        QScrollBar:vertical { width: 12px; }
        QScrollBar:horizontal { height: 12px; }
        QScrollBar::handle { background: palette(mid); border-radius: 4px; margin: 2px; }
        QScrollBar::handle:vertical { min-height: 32px; }
        QScrollBar::handle:horizontal { min-width: 32px; }
        QScrollBar::handle:hover { background: @muted; }
        QScrollBar::add-line, QScrollBar::sub-line { width: 0; height: 0; }
        QScrollBar::add-page, QScrollBar::sub-page, QAbstractScrollArea::corner { background: transparent; border: none; }
        QCheckBox::indicator, QAbstractItemView::indicator { width: 13px; height: 13px; border: 1px solid @muted;
            border-radius: 3px; background: palette(base); }
        QCheckBox::indicator:checked, QAbstractItemView::indicator:checked { background: #a53366; border-color: #a53366;
            image: url(:/icons/tick.svg); }
        QSplitter::handle { background: transparent; }
        QLabel[muted="true"] { color: @muted; }
        #sidebar { background: @sidebar; border-right: 1px solid palette(mid); }
        #screens { background: transparent; border: none; outline: none; }
        #screens::item { padding: 0 8px; border-radius: 6px; }
        #screens::item:selected { background: @selection; }
    )"_s;
    return sheet.replace("@accent", colorOf(Tone::Accent).name())
        .replace("@muted", colorOf(Tone::Muted).name())
        .replace("@selection", QColor(scheme.selection).name())
        .replace("@sidebar", QColor(scheme.sidebar).name());
}

/// Qt does not recolour monochrome SVG.
class TintedIcon : public QIconEngine {
public:
    TintedIcon(QString name, Tone tone) : m_name(std::move(name)), m_tone(tone) {}

    QIconEngine* clone() const override { return new TintedIcon(m_name, m_tone); }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State state) override
    {
        painter->drawPixmap(rect, pixmap(rect.size() * painter->device()->devicePixelRatio(), mode, state));
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State) override
    {
        const QString color = colorOf(mode == QIcon::Disabled ? Tone::Muted : m_tone).name();
        const QString key = m_name + color + QString::number(size.width());
        QPixmap image(size);
        QFile file(u":/icons/%1.svg"_s.arg(m_name));
        if (QPixmapCache::find(key, &image) || !file.open(QIODevice::ReadOnly))
            return image;
        image.fill(Qt::transparent);
        QPainter painter(&image);
        QSvgRenderer(file.readAll().replace("currentColor", color.toLatin1())).render(&painter);
        painter.end();
        QPixmapCache::insert(key, image);
        return image;
    }

private:
    QString m_name;
    Tone m_tone;
};

} // namespace

void applyTheme(Theme theme)
{
    // Qt 6.4 cannot be asked for the desktop's scheme, but the palette that it starts with shows it.
    static const bool desktopIsDark = QApplication::palette().window().color().lightness() < 128;
    current = theme == Theme::Dark || (theme == Theme::System && desktopIsDark) ? &dark : &light;
    qApp->setStyleSheet({});
    QApplication::setStyle(u"Fusion"_s);
    QApplication::setPalette(paletteOf(*current));
    qApp->setStyleSheet(styleSheetOf(*current));
}

QColor colorOf(Tone tone)
{
    return current->tones.at(static_cast<size_t>(tone));
}

QIcon icon(const QString& name, Tone tone)
{
    return QIcon(new TintedIcon(name, tone));
}

} // namespace decant::ui
