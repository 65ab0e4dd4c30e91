//! In code that keeps its text, the largest expressions that run no code under test become single values.
//! So do lists of objects that are constructed from such values.
//!
//! A value's node has the type of the place where it stands, so `1`, `1L` and `null` are alike wherever the
//! call that takes them binds alike.

use std::ops::Range;
use std::sync::Arc;

use itertools::Itertools;

use super::Lowerer;
use crate::java::code::{CallKind, Callee, Checked, Ignored, Node, Op, Spelling};
use crate::java::text;
use crate::java::types::Type;
use crate::java::value::{Value, Written};

const FEWEST_KEPT_LINES: usize = 4;
const WIDEST_JOINED: usize = 96;

impl Lowerer<'_> {
    /// Gives a node the text that it was read from, where text is kept.
    pub(super) fn spelled(&self, mut node: Node, span: Range<usize>) -> Node {
        if !self.keeps_text {
            return node;
        }
        let values = node.args.iter().map(|it| if is_list(&node) { item(it) } else { it.value().cloned() });
        let values = values.collect::<Option<Vec<_>>>();
        if let Some(ty) = values.as_ref().and_then(|values| self.constant_type(&node, values.iter().collect())) {
            let runs_code = values.iter().flatten().any(Value::runs_code);
            let meaning = match (&node.op, node.args.first().and_then(Node::value)) {
                (Op::Value { value, .. }, _) => Some(value.clone()),
                (Op::Cast, Some(Value::Null)) => Some(Value::Null),
                _ => None,
            };
            let is_new = matches!(node.op, Op::ArrayOf | Op::ArraySized | Op::Call(_));
            let has_identity = is_new || node.args.iter().filter_map(Node::value).any(|it| it.has_identity_as(it.ty()));
            let value = self.written(&span, Written { meaning, has_identity, runs_code, ..Written::of(ty) });
            return self.value_node(if ty == Type::Null { Value::Null } else { value }, span);
        }
        self.type_values(&mut node, &span);
        let children = node.args.iter().filter_map(|child| child.spelling().map(|it| &it.span));
        let spelling = Spelling::around(self.text, span, children);
        node.spelled(spelling)
    }

    fn value_node(&self, value: Value, span: Range<usize>) -> Node {
        // In a loop each turn makes a new object, where a column would give the same one. A row also keeps its
        // objects alive.
        if (self.loops > 0 || self.watches_memory) && value.has_identity_as(value.ty()) {
            return Node { ty: value.ty(), ..self.opaque_around("constant", span, Vec::new()) };
        }
        Node::constant(value).spelled(Spelling::around(self.text, span, [].iter()))
    }

    pub(super) fn text_block(&self, span: Range<usize>) -> Node {
        self.value_node(self.written(&span, Written::of(Type::string())), span)
    }

    fn written(&self, span: &Range<usize>, mut written: Written) -> Value {
        let code = text::excerpt(self.text, span);
        let code = if code.contains('\n') && !has_layout(&code) { text::one_line(&code) } else { code };
        if let Some(Value::Enum(ty, name)) = written.meaning {
            let class = ty.class_name().and_then(|class| self.scope.classes.get(class));
            written.ordinal = class.and_then(|class| class.fields.iter().position(|field| field.name == name));
        }
        Value::Written(Arc::new(Written { tokens: text::tokens_only(&code), text: Ignored(code), ..written }))
    }

    /// None for an expression that may run code under test, or fail.
    fn constant_type(&self, node: &Node, values: Vec<&Value>) -> Option<Type> {
        let are_scalars = values.iter().all(|value| value.ty().primitive().is_some() || value.ty() == Type::string());
        let integer = |value: &Value| value.literal()?.integer();
        let is_constant = match &node.op {
            Op::Value { value: Value::Class(class), .. } => return Some(self.class_type(*class)),
            Op::Value { .. } | Op::ArrayOf => true,
            // The streams of `System` are final only in name.
            Op::Field { owner, is_static: true, is_final: true, .. } => {
                values.is_empty() && *owner != Some(Type::class("java/lang/System"))
            }
            Op::Cast => are_scalars && node.ty.primitive().is_some() || self.is_upcast(values[0].ty(), node.ty),
            Op::Binary(operator) if *operator == "/" || *operator == "%" => {
                are_scalars && values[1].literal().and_then(|it| it.number()).is_some_and(|divisor| divisor != 0.0)
            }
            Op::Binary(_) | Op::Unary(_) => are_scalars,
            Op::ArraySized => values.iter().all(|size| integer(size).is_some_and(|size| (0..=10_000).contains(&size))),
            Op::Call(callee) if is_copy(callee, &values) => {
                let own = Some(node.ty).filter(|ty| ty.is_known());
                return own.or(Some(Type::generic(&node.ty.class_name()?, values[0].ty().arguments().to_vec())));
            }
            // The root of a tree is one with the list of its children.
            Op::Call(_)
                if values.iter().any(|it| it.runs_code() && it.ty().arguments() == [node.ty]) && !is_list(node) =>
            {
                item(node).is_some()
            }
            Op::Call(callee) => return factory_type(callee, &values),
            _ => false,
        };
        (is_constant && node.ty != Type::Unknown).then_some(node.ty)
    }

    fn is_upcast(&self, from: Type, to: Type) -> bool {
        to.is_reference() && self.scope.classes.is_convertible(from, to)
    }

    /// A column of class literals exists only where they differ, so each has the type that serves its kind.
    fn class_type(&self, class: Type) -> Type {
        let bounds = ["java/lang/Exception", "java/lang/Throwable"].map(Type::class);
        let bound = bounds.into_iter().find(|bound| self.scope.classes.is_subtype(class, *bound));
        Type::generic("java/lang/Class", vec![Type::Wildcard(bound.map(|bound| ("extends", bound).into()))])
    }

    /// Where nothing is known of its place, a value is alike only to those of its own class.
    pub(super) fn typed_alone(&self, mut node: Node) -> Node {
        if self.keeps_text && node.value().is_some() {
            node.ty = node.ty.with_unknown_arguments();
        }
        node
    }

    fn type_values(&self, parent: &mut Node, span: &Range<usize>) {
        let method = parent.callee().and_then(|callee| callee.method);
        let first = usize::from(parent.receiver().is_some());
        let spread = self.spread_arguments(parent, span);
        let assigned = match parent.op {
            Op::Declare(_) | Op::Assign => Some(parent.ty),
            _ => None,
        };
        let is_list = is_list(parent);
        for (index, child) in parent.args.iter_mut().enumerate().filter(|(_, child)| child.value().is_some()) {
            let is_fixed = |at: &usize| spread.is_none_or(|spread| *at < spread);
            let parameter = || method?.declared_parameters.get(index.checked_sub(first).filter(is_fixed)?).copied();
            let span = child.spelling().map(|it| it.span.clone()).unwrap_or_default();
            *child = match assigned.or_else(parameter).filter(|ty| ty.is_known()) {
                // Nobody would give one item of an array a column.
                _ if is_list => Node { ty: child.ty, ..self.opaque_around("constant", span, Vec::new()) },
                _ if child.value().and_then(Value::written).is_some_and(|it| it.is_spread) => continue,
                Some(ty) => Node { ty, ..narrowed(child.clone(), ty) },
                None => self.typed_alone(child.clone()),
            };
        }
    }

    /// Makes one value of a call's variable arguments, if all are constants. Answers the index at which they start.
    fn spread_arguments(&self, call: &mut Node, span: &Range<usize>) -> Option<usize> {
        let callee = *call.callee()?;
        let method = callee.method.filter(|method| method.is_varargs)?;
        let (start, array) = (method.parameters.len() - 1, *method.declared_parameters.last()?);
        let items = call.arguments().get(start..)?;
        if matches!(items, [only] if self.scope.classes.is_subtype(only.ty, *method.parameters.last()?)) {
            return None;
        }
        let values = items.iter().map(item).collect::<Option<Vec<_>>>();
        if let Some(values) = values.filter(|_| factory_class(&callee).is_none()) {
            let end_of = |item: Option<&Node>| item.and_then(Node::spelling).map(|it| it.span.clone());
            let all = end_of(items.first()).zip(end_of(items.last())).map(|(first, last)| first.start..last.end);
            let all = all.unwrap_or(span.end - 1..span.end - 1);
            let ty = if array.is_known() { array } else { common_type(&values).array() };
            let runs_code = values.iter().any(Value::runs_code);
            let sole = values.into_iter().exactly_one().ok().filter(|_| !runs_code);
            let written = Written { is_spread: true, has_identity: true, runs_code, sole, ..Written::of(ty) };
            let value = self.written(&all, written);
            let count = call.args.len() - items.len();
            call.args.truncate(count);
            call.args.push(Node { ty: array, ..self.value_node(value, all) });
        }
        Some(start)
    }
}

/// Whether a value's lines show something, as a matrix's do, or it could not stand on one.
fn has_layout(code: &str) -> bool {
    let is_one_number = |line: &str| !line.contains(['"', '(', '{']) && line.matches(',').count() < 2;
    code.lines().count() >= FEWEST_KEPT_LINES && !code.lines().skip(1).all(is_one_number)
        || text::one_line(code).len() > WIDEST_JOINED
        || code.contains("\"\"\"")
        || text::comments(code).next().is_some()
}

fn is_list(node: &Node) -> bool {
    node.op == Op::ArrayOf || node.callee().and_then(factory_class).is_some()
}

/// A value, or a stand-in for an object that a constructor or a static factory makes from such items alone.
fn item(node: &Node) -> Option<Value> {
    let Some(callee) = node.callee() else { return node.value().cloned() };
    let makes_object = matches!(callee.kind, CallKind::New | CallKind::OnClass | CallKind::Imported)
        && callee.throws == Checked::Nothing
        && node.ty.is_known()
        && node.ty.is_reference()
        && !node.ty.is_scalar();
    // No two stand-ins are equal.
    let tokens = format!("{:?}", node.spelling().map(|it| it.span.start));
    (makes_object && node.args.iter().all(|it| item(it).is_some()))
        .then(|| Value::Written(Arc::new(Written { tokens, runs_code: true, ..Written::of(node.ty) })))
}

/// Whether the call copies a list of constructed objects into one of the JDK's collections.
fn is_copy(callee: &Callee, arguments: &[&Value]) -> bool {
    const COLLECTIONS: [&str; 4] = ["ArrayList", "LinkedList", "HashSet", "LinkedHashSet"];
    let class = callee.owner.class_name().filter(|_| callee.kind == CallKind::New).unwrap_or_default();
    class.strip_prefix("java/util/").is_some_and(|it| COLLECTIONS.contains(&it))
        && matches!(arguments, [only] if only.runs_code())
}

/// Java narrows a constant that is assigned, but not one that is passed.
fn narrowed(mut node: Node, to: Type) -> Node {
    if let (Op::Value { value: Value::Written(written), .. }, Some(to)) = (&mut node.op, to.unboxed())
        && written.ty.primitive().is_some_and(|from| !from.widens_to(to))
    {
        let written = Arc::make_mut(written);
        let code = &written.text.0;
        let operand = if code.contains(' ') { format!("({code})") } else { code.clone() };
        written.text.0 = format!("({}) {operand}", to.keyword());
        written.ty = Type::Primitive(to);
        written.meaning = written.meaning.as_ref().and_then(|it| it.literal()?.cast(to)).map(Value::Literal);
    }
    node
}

/// The class that one of the JDK's factories gives.
fn factory_class(callee: &Callee) -> Option<&'static str> {
    let owner = callee.owner.class_name().filter(|_| matches!(callee.kind, CallKind::OnClass | CallKind::Imported))?;
    Some(match (owner.strip_prefix("java/util/")?, callee.name.as_str()) {
        ("List", "of") | ("Arrays", "asList") | ("Collections", "emptyList" | "singletonList") => "java/util/List",
        ("Set", "of") | ("Collections", "emptySet" | "singleton") => "java/util/Set",
        ("Map", "of" | "ofEntries") | ("Collections", "emptyMap" | "singletonMap") => "java/util/Map",
        ("Map", "entry") => "java/util/Map$Entry",
        ("Optional", "of" | "empty") => "java/util/Optional",
        _ => return None,
    })
}

fn factory_type(callee: &Callee, items: &[&Value]) -> Option<Type> {
    let class = factory_class(callee).filter(|_| callee.type_arguments.is_none())?;
    let is_map = class.starts_with("java/util/Map");
    let keys = || items.iter().copied().step_by(if is_map { 2 } else { 1 });
    // These throw, and a test may be about that.
    let rejects_null = matches!(callee.name.as_str(), "of" | "entry") || callee.name == "asList" && items.len() == 1;
    let has_duplicate = (is_map || class.ends_with("Set")) && !keys().all_unique();
    if rejects_null && items.iter().any(|item| item.meaning() == Some(&Value::Null)) || has_duplicate {
        return None;
    }
    let arguments = match items {
        _ if callee.name == "ofEntries" => match common_type(items.iter().copied()).arguments() {
            [] => vec![Type::Unknown; 2],
            arguments => arguments.to_vec(),
        },
        _ if is_map => vec![common_type(keys()), common_type(items.iter().copied().skip(1).step_by(2))],
        [array] if matches!(callee.name.as_str(), "of" | "asList") && !class.ends_with("Optional") => {
            vec![array.ty().element().filter(|it| it.is_reference()).unwrap_or(common_type([*array]))]
        }
        _ => vec![common_type(items.iter().copied())],
    };
    Some(Type::generic(class, arguments))
}

/// The type that javac infers for these items, where they agree.
fn common_type<'v>(items: impl IntoIterator<Item = &'v Value>) -> Type {
    let types = items.into_iter().map(|item| item.ty().primitive().map_or(item.ty(), |it| it.boxed()));
    types.filter(|ty| *ty != Type::Null).try_fold(Type::Unknown, Type::unified).unwrap_or(Type::object())
}
