//! What class files say about types, methods and fields.

use std::sync::{Arc, RwLock};

use cafebabe::attributes::{AttributeData, AttributeInfo};
use cafebabe::constant_pool::ConstantPoolItem;
use cafebabe::descriptors::{FieldDescriptor, FieldType, ReturnDescriptor};
use cafebabe::{ClassAccessFlags, FieldAccessFlags, MethodAccessFlags, MethodInfo};
use internment::Intern;
use rustc_hash::FxHashMap;
use ustr::{Ustr, ustr};

use super::ClassBytes;
use super::types::{Primitive, Type};

#[derive(Debug)]
pub struct ClassInfo {
    pub name: Ustr,
    pub is_public: bool,
    /// The superclass comes first.
    pub parents: Vec<Ustr>,
    pub methods: Vec<Intern<Method>>,
    pub fields: Vec<Field>,
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Method {
    pub name: Ustr,
    /// Erased.
    pub parameters: Vec<Type>,
    /// With their type arguments, and `Unknown` for each type variable.
    pub declared_parameters: Vec<Type>,
    /// Empty where the class file has none.
    pub parameter_names: Vec<Ustr>,
    pub erased_result: Type,
    /// The static type of a call, with `Unknown` for all that generics decide.
    pub result: Type,
    pub is_static: bool,
    pub is_public: bool,
    pub is_varargs: bool,
    pub is_synthetic: bool,
    /// Its own code changes nothing. An override may, so only names rely on this.
    pub is_pure: bool,
    pub has_type_parameters: bool,
    /// A parameter's type is a type variable, so it accepts less than its erasure does.
    pub takes_type_variable: bool,
    pub throws: Vec<Ustr>,
}

#[derive(Clone, Copy, Debug)]
pub struct Field {
    pub name: Ustr,
    pub ty: Type,
    pub is_static: bool,
    pub is_final: bool,
    pub is_enum_constant: bool,
}

/// The class path, parsed on demand.
pub struct Classes<'a> {
    bytes: &'a dyn ClassBytes,
    parsed: RwLock<FxHashMap<Ustr, Option<Arc<ClassInfo>>>>,
    lineages: RwLock<FxHashMap<Ustr, Option<Lineage>>>,
    busy_fields: RwLock<FxHashMap<Ustr, bool>>,
}

/// A class and all its supertypes, nearest first.
pub type Lineage = Arc<[Arc<ClassInfo>]>;

fn cached<V: Clone>(cache: &RwLock<FxHashMap<Ustr, V>>, name: Ustr, find: impl FnOnce() -> V) -> V {
    let known = cache.read().expect("no writer panics").get(&name).cloned();
    known.unwrap_or_else(|| {
        let found = find();
        cache.write().expect("no writer panics").insert(name, found.clone());
        found
    })
}

impl<'a> Classes<'a> {
    pub fn new(bytes: &'a dyn ClassBytes) -> Self {
        Self { bytes, parsed: RwLock::default(), lineages: RwLock::default(), busy_fields: RwLock::default() }
    }

    pub fn get(&self, name: Ustr) -> Option<Arc<ClassInfo>> {
        // A file system that ignores case may answer with another class.
        let read = || parse(&self.bytes.class_bytes(&name)?).filter(|class| class.name == name).map(Arc::new);
        cached(&self.parsed, name, read)
    }

    pub fn exists(&self, vm_name: &str) -> bool {
        self.get(ustr(vm_name)).is_some()
    }

    /// None if any supertype is missing, since nothing can be concluded from part of a hierarchy.
    pub fn lineage(&self, name: Ustr) -> Option<Lineage> {
        cached(&self.lineages, name, || {
            let mut lineage = vec![self.get(name)?];
            let mut next = 0;
            while let Some(class) = lineage.get(next).cloned() {
                for &parent in &class.parents {
                    if lineage.iter().all(|known| known.name != parent) {
                        lineage.push(self.get(parent)?);
                    }
                }
                next += 1;
            }
            Some(lineage.into())
        })
    }

    pub fn field(&self, owner: Type, name: &str) -> Option<Field> {
        let lineage = self.lineage(owner.class_name()?)?;
        lineage.iter().flat_map(|class| &class.fields).find(|field| field.name == name).copied()
    }

    /// Whether the first read of a static field may run code outside the JDK, whose result depends on the moment.
    pub fn runs_code_on_read(&self, owner: Type, field: &str) -> bool {
        let lineage = owner.class_name().and_then(|name| self.lineage(name)).unwrap_or_default();
        let holder = lineage.iter().find(|class| class.fields.iter().any(|it| it.name == field));
        holder.filter(|class| !class.name.starts_with("java/")).is_some_and(|class| {
            let read = || {
                self.bytes.class_bytes(&class.name).is_none_or(|it| super::class_file::runs_code_on_read(&it, field))
            };
            cached(&self.busy_fields, ustr(&format!("{}.{field}", class.name)), read)
        })
    }

    /// The classes that a class file refers to, its supertypes among them.
    pub fn named_by(&self, class: Ustr) -> Vec<Ustr> {
        let bytes = self.bytes.class_bytes(&class).unwrap_or_default();
        let name = |item| if let ConstantPoolItem::ClassInfo(name) = item { Some(ustr(&name)) } else { None };
        super::class_file::parse(&bytes).iter().flat_map(|it| it.constantpool_iter()).filter_map(name).collect()
    }

    pub fn declares_method(&self, class: &str, method: &str) -> bool {
        self.get(ustr(class)).is_some_and(|class| class.methods.iter().any(|it| it.name == method))
    }

    /// Subtyping between erasures, where widening counts as subtyping of primitives.
    pub fn is_subtype(&self, from: Type, to: Type) -> bool {
        match (from.erased(), to.erased()) {
            (Type::Primitive(from), Type::Primitive(to)) => from.widens_to(to),
            (Type::Null, _) => to.is_reference(),
            (Type::Array(from), Type::Array(to)) => from == to || from.is_reference() && self.is_subtype(*from, *to),
            (Type::Array(_), Type::Class(to)) => {
                matches!(to.as_str(), "java/lang/Object" | "java/lang/Cloneable" | "java/io/Serializable")
            }
            (Type::Class(from), Type::Class(to)) => {
                from == to || self.lineage(from).is_some_and(|lineage| lineage.iter().any(|class| class.name == to))
            }
            _ => false,
        }
    }

    /// Subtyping, boxing or unboxing.
    pub fn is_convertible(&self, from: Type, to: Type) -> bool {
        match (from.primitive(), to.primitive()) {
            (Some(from), None) => self.is_subtype(from.boxed(), to),
            (None, Some(to)) => from.unboxed().is_some_and(|from| from.widens_to(to)),
            _ => self.is_subtype(from, to),
        }
    }
}

fn parse(bytes: &[u8]) -> Option<ClassInfo> {
    let class = super::class_file::parse(bytes)?;
    let is_library = ["java/", "org/junit/", "org/assertj/"].iter().any(|it| class.this_class.starts_with(it));
    let pure = if is_library { Vec::new() } else { super::class_file::pure_methods(bytes) };
    let method = |info: &MethodInfo<'_>| method(info, pure.iter().any(|it| *it == info.name));
    let visible_methods = class.methods.iter().filter(|it| !it.access_flags.contains(MethodAccessFlags::PRIVATE));
    let fields = class.fields.iter().map(|field| Field {
        name: ustr(&field.name),
        ty: static_type(erasure(&field.descriptor), signature(&field.attributes)),
        is_static: field.access_flags.contains(FieldAccessFlags::STATIC),
        is_final: field.access_flags.contains(FieldAccessFlags::FINAL),
        is_enum_constant: field.access_flags.contains(FieldAccessFlags::ENUM),
    });
    Some(ClassInfo {
        name: ustr(&class.this_class),
        is_public: class.access_flags.contains(ClassAccessFlags::PUBLIC),
        parents: class.super_class.iter().chain(&class.interfaces).map(|name| ustr(name)).collect(),
        methods: visible_methods.map(|info| Intern::new(method(info))).collect(),
        fields: fields.collect(),
    })
}

fn method(info: &MethodInfo<'_>, is_pure: bool) -> Method {
    let parameters: Vec<_> = info.descriptor.parameters.iter().map(erasure).collect();
    let erased_result = match &info.descriptor.return_type {
        ReturnDescriptor::Return(descriptor) => erasure(descriptor),
        ReturnDescriptor::Void => Type::Void,
    };
    let is_static = info.access_flags.contains(MethodAccessFlags::STATIC);
    let signature = signature(&info.attributes);
    let (takes, gives) = signature.split_once(')').unwrap_or_default();
    let throws = info.attributes.iter().flat_map(|attribute| match &attribute.data {
        AttributeData::Exceptions(names) => names.as_slice(),
        _ => &[],
    });
    Method {
        name: ustr(&info.name),
        parameter_names: parameter_names(info, &parameters, is_static).unwrap_or_default(),
        declared_parameters: match declared_types(takes) {
            _ if signature.is_empty() => parameters.clone(),
            Some(declared) if declared.len() == parameters.len() => declared,
            _ => vec![Type::Unknown; parameters.len()],
        },
        parameters,
        erased_result,
        result: static_type(erased_result, gives.split('^').next().unwrap_or_default()),
        is_static,
        is_public: info.access_flags.contains(MethodAccessFlags::PUBLIC),
        is_varargs: info.access_flags.contains(MethodAccessFlags::VARARGS),
        is_synthetic: info.access_flags.contains(MethodAccessFlags::SYNTHETIC),
        is_pure,
        has_type_parameters: signature.starts_with('<'),
        takes_type_variable: takes.split(['(', ';']).any(|it| it.trim_start_matches(BASE_TYPES).starts_with('T')),
        throws: throws.map(|name| ustr(name)).collect(),
    }
}

/// The types after the opening parenthesis of a generic signature.
fn declared_types(signature: &str) -> Option<Vec<Type>> {
    let (mut rest, mut types) = (signature.split_once('(')?.1, Vec::new());
    while !rest.is_empty() {
        types.push(declared_type(&mut rest)?);
    }
    Some(types)
}

fn declared_type(rest: &mut &str) -> Option<Type> {
    let kind = rest.chars().next()?;
    *rest = rest.get(1..)?;
    Some(match kind {
        '[' => declared_type(rest)?.array(),
        '*' => Type::Wildcard(None),
        '+' => Type::Wildcard(Some(("extends", declared_type(rest)?).into())),
        '-' => Type::Wildcard(Some(("super", declared_type(rest)?).into())),
        'L' | 'T' => {
            let (name, mut arguments) = (&rest[..rest.find(['<', ';'])?], Vec::new());
            *rest = &rest[name.len()..];
            if let Some(inside) = rest.strip_prefix('<') {
                *rest = inside;
                while !rest.starts_with('>') {
                    arguments.push(declared_type(rest)?);
                }
            }
            *rest = rest.trim_start_matches('>').strip_prefix(';')?;
            match kind {
                'T' => Type::Unknown,
                _ if arguments.is_empty() => Type::class(name),
                _ => Type::generic(name, arguments),
            }
        }
        _ => Type::Primitive(Primitive::of_descriptor(kind)?),
    })
}

/// What may stand before a type variable in a signature without ending in `;`.
const BASE_TYPES: [char; 9] = ['[', 'B', 'C', 'D', 'F', 'I', 'J', 'S', 'Z'];

fn parameter_names(info: &MethodInfo<'_>, parameters: &[Type], is_static: bool) -> Option<Vec<Ustr>> {
    let from_locals = |attribute: &AttributeInfo<'_>| {
        let AttributeData::LocalVariableTable(locals) = &attribute.data else { return None };
        let mut slot = u16::from(!is_static);
        let name = |parameter: &Type| {
            let local = locals.iter().find(|local| local.index == slot && local.start_pc == 0)?;
            slot += if matches!(parameter.primitive(), Some(Primitive::Long | Primitive::Double)) { 2 } else { 1 };
            Some(ustr(&local.name))
        };
        parameters.iter().map(name).collect()
    };
    info.attributes.iter().find_map(|attribute| match &attribute.data {
        AttributeData::MethodParameters(entries) => entries.iter().map(|it| it.name.as_deref().map(ustr)).collect(),
        AttributeData::Code(code) => code.attributes.iter().find_map(from_locals),
        _ => None,
    })
}

fn signature<'a>(attributes: &'a [AttributeInfo<'_>]) -> &'a str {
    let signature = |attribute: &'a AttributeInfo<'_>| match &attribute.data {
        AttributeData::Signature(signature) => Some(signature.as_ref()),
        _ => None,
    };
    attributes.iter().find_map(signature).unwrap_or_default()
}

fn static_type(erasure: Type, signature: &str) -> Type {
    match erasure {
        Type::Class(name) if signature.contains('<') => Type::generic(&name, vec![Type::Unknown]),
        _ if signature.contains('<') || signature.trim_start_matches('[').starts_with('T') => Type::Unknown,
        _ => erasure,
    }
}

fn erasure(descriptor: &FieldDescriptor<'_>) -> Type {
    let element = match &descriptor.field_type {
        FieldType::Object(name) => Type::class(name),
        FieldType::Boolean => Type::BOOLEAN,
        FieldType::Byte => Type::Primitive(Primitive::Byte),
        FieldType::Short => Type::Primitive(Primitive::Short),
        FieldType::Char => Type::Primitive(Primitive::Char),
        FieldType::Integer => Type::INT,
        FieldType::Long => Type::Primitive(Primitive::Long),
        FieldType::Float => Type::Primitive(Primitive::Float),
        FieldType::Double => Type::Primitive(Primitive::Double),
    };
    (0..descriptor.dimensions).fold(element, |ty, _| ty.array())
}
